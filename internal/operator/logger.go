package operator

import (
	"os"
	"strings"

	"github.com/go-logr/zerologr"
	"github.com/rs/zerolog"
	"k8s.io/klog/v2"
)

// newLogger writes JSON lines to standard error, client-go's messages included.
func newLogger(name string) zerolog.Logger {
	level, err := zerolog.ParseLevel(strings.ToLower(name))
	if err != nil || level == zerolog.NoLevel {
		level = zerolog.InfoLevel
	}
	logger := zerolog.New(os.Stderr).Level(level).With().Timestamp().Logger()
	klog.SetLogger(zerologr.New(&logger))
	return logger
}
