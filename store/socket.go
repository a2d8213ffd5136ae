package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	socketName = "socket"
	// maxSocketPath is the shortest limit of any system.
	maxSocketPath = 103
	socketTimeout = 10 * time.Second
)

// A request asks for the blocks of the file being written, from a number on.
// The answer is those blocks and an endOfFile.
type request struct{ File, From uint32 }

type server struct {
	listener *net.UnixListener
	stop     context.CancelFunc
	running  sync.WaitGroup
}

type blockSource func(file, from uint32) (data []byte, next uint32, err error)

func serve(dir string, source blockSource) (*server, error) {
	ctx, stop := context.WithCancel(context.Background())
	s := &server{stop: stop}
	err := atSocket(dir, func(path string) (err error) {
		_ = os.Remove(path) //nolint:errcheck // left by a process that no longer has the lock
		if s.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: path}); err != nil {
			return err
		}
		s.listener.SetUnlinkOnClose(false) // path may mean something else by then
		_ = os.Chmod(path, 0o600)          //nolint:errcheck // some volumes refuse; the umask then keeps others from connecting
		return nil
	})
	if err != nil {
		stop()
		return nil, fmt.Errorf("listen for readers: %w", err)
	}
	s.running.Go(func() {
		for ctx.Err() == nil {
			conn, err := s.listener.Accept()
			if err == nil {
				s.running.Go(func() { answer(ctx, conn, source) })
			} else if !errors.Is(err, net.ErrClosed) {
				time.Sleep(100 * time.Millisecond) // out of descriptors
			}
		}
	})
	return s, nil
}

func (s *server) close() {
	s.stop()
	_ = s.listener.Close() //nolint:errcheck // it only ends Accept
	s.running.Wait()
}

func answer(ctx context.Context, conn net.Conn, source blockSource) {
	ctx, hangUp := context.WithTimeout(ctx, socketTimeout)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() }) //nolint:errcheck // the reader notices an answer that is cut short
	var r request
	if binary.Read(conn, binary.BigEndian, &r) != nil {
		return
	}
	for {
		data, next, err := source(r.File, r.From)
		if err != nil {
			return
		}
		if next == r.From {
			_, _ = conn.Write((&encoder{file: r.File, count: next}).end(endOfFile)) //nolint:errcheck // the reader notices a missing end
			return
		}
		if _, err := conn.Write(data); err != nil {
			return
		}
		r.From = next
	}
}

// ask gets blocks from the running operator, of about so many bytes. It fails unless the answer is whole.
func ask(dir string, r request, size int) (blocks []block, err error) {
	var conn net.Conn
	dial := func(path string) (err error) { conn, err = net.DialTimeout("unix", path, socketTimeout); return err }
	if err := atSocket(dir, dial); err != nil {
		return nil, err
	}
	defer conn.Close() //nolint:errcheck // the answer has been read
	var data bytes.Buffer
	data.Grow(size)
	if err := errors.Join(conn.SetDeadline(time.Now().Add(socketTimeout)), binary.Write(conn, binary.BigEndian, r)); err != nil {
		return nil, err
	}
	if _, err := data.ReadFrom(conn); err != nil {
		return nil, err
	}
	if blocks = scan(data.Bytes()); len(blocks) == 0 || blocks[len(blocks)-1].kind != endOfFile {
		return nil, os.ErrClosed
	}
	return blocks, nil
}

// atSocket calls use with a path to the folder's socket that is short enough for an address.
func atSocket(dir string, use func(path string) error) error {
	path := filepath.Join(dir, socketName)
	if len(path) <= maxSocketPath {
		return use(path)
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close() //nolint:errcheck // read only
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), socketName))
}
