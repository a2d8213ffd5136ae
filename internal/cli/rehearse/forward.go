package rehearse

import (
	"context"
	"io"
	"net"
	"net/http"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
)

// serverIn reaches the server on a pod's loopback. It opens no local port, as that server asks for no login.
func (s *stage) serverIn(pod *corev1.Pod) *server {
	dial := func(context.Context, string, string) (net.Conn, error) { return s.forward(pod.Name) }
	return newServer("http://localhost", &http.Transport{DialContext: dial, MaxIdleConnsPerHost: mostRenders})
}

// forward opens one connection through the API server, as kubectl port-forward does.
func (s *stage) forward(pod string) (net.Conn, error) {
	address := s.request("GET", coreAPI, "pods").Name(pod).SubResource("portforward").URL()
	dialer, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, s.Config)
	if err != nil {
		return nil, err
	}
	tunnel, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		return nil, err
	}
	var stream io.ReadWriter
	for _, kind := range []string{corev1.StreamTypeError, corev1.StreamTypeData} { // the kubelet waits for both
		header := http.Header{}
		header.Set(corev1.StreamType, kind)
		header.Set(corev1.PortHeader, strconv.Itoa(serverPort))
		header.Set(corev1.PortForwardRequestIDHeader, "0")
		if stream, err = tunnel.CreateStream(header); err != nil {
			tunnel.Close() //nolint:errcheck // the first error says more
			return nil, err
		}
	}
	near, far := net.Pipe()
	relay := func(to io.Writer, from io.Reader) {
		io.Copy(to, from) //nolint:errcheck // the request fails when its connection closes
		far.Close()       //nolint:errcheck // a pipe's never fails
		tunnel.Close()    //nolint:errcheck // nothing is left to send
	}
	go relay(far, stream)
	go relay(stream, far)
	return near, nil
}
