package kube

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	events "k8s.io/client-go/tools/record"

	"github.com/argolog/argolog/internal/object/kinds"
)

// Recorder writes Kubernetes Events in the background until ctx ends.
func (c *Client) Recorder(ctx context.Context) events.EventRecorder {
	// The defaults would silence an instance for minutes after its first 25 Events, and merge their causes after 10.
	limits := events.CorrelatorOptions{BurstSize: 50, QPS: 0.2, MaxEvents: 50}
	broadcaster := events.NewBroadcaster(events.WithContext(ctx), events.WithCorrelatorOptions(limits))
	broadcaster.StartRecordingToSink(eventSink(func(verb string, event *corev1.Event, body any) (*corev1.Event, error) {
		reply := &corev1.Event{}
		return reply, c.eventRequest(verb, event).Body(body).Do(ctx).Into(reply)
	}))
	return broadcaster.NewRecorder(c.scheme, corev1.EventSource{Component: kinds.FieldManager})
}

func (c *Client) eventRequest(verb string, event *corev1.Event) *rest.Request {
	request := c.typed.Verb(verb).AbsPath("/api/v1").Namespace(event.Namespace).Resource("events").Timeout(time.Minute)
	if verb != "POST" {
		request.Name(event.Name)
	}
	if verb == "PATCH" {
		request.SetHeader("Content-Type", string(types.StrategicMergePatchType))
	}
	return request
}

type eventSink func(verb string, event *corev1.Event, body any) (*corev1.Event, error)

func (send eventSink) Create(event *corev1.Event) (*corev1.Event, error) {
	return send("POST", event, event)
}

func (send eventSink) Update(event *corev1.Event) (*corev1.Event, error) {
	return send("PUT", event, event)
}

func (send eventSink) Patch(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	return send("PATCH", event, patch)
}
