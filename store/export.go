package store

import (
	"io"
	"iter"

	"github.com/argolog/argolog/store/record"
)

// Exporter writes files of a log one after another into a single stream, which Read and ReadStream read.
type Exporter struct {
	out     io.Writer
	encoder *encoder
}

// NewExporter starts an export.
func NewExporter(out io.Writer) *Exporter { return &Exporter{out, newEncoder(0)} }

// File writes one file. The bodies of its entries must have been filled in.
func (x *Exporter) File(header Header, snapshot, entries iter.Seq[record.Entry]) error {
	x.encoder = newEncoder(x.encoder.file + 1)
	header.Format = Format
	if err := x.encoder.begin(header, snapshot, x.put); err != nil {
		return err
	}
	if err := x.encoder.cut(entriesBlock, entries, x.put); err != nil {
		return err
	}
	return x.put(x.encoder.end(endOfFile))
}

// Close marks the end, without which readers report the export as cut short. It leaves the stream open.
func (x *Exporter) Close() error { return x.put(x.encoder.end(endOfExport)) }

func (x *Exporter) put(data []byte) error {
	_, err := x.out.Write(data)
	return err
}
