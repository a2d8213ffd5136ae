package crds

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

// CheckOLM fails while OLM has a ClusterServiceVersion with a conversion webhook for the ArgoCD CRD. OLM would put that webhook back,
// and requests that need it fail once argocd-operator has stopped. A cluster in which this cannot be told passes.
func CheckOLM(ctx context.Context, config *rest.Config) error {
	client, err := jsonapi.New(config)
	if err != nil {
		return err
	}
	list, err := jsonapi.Read[struct {
		Items []struct {
			Metadata metav1.ObjectMeta `json:"metadata"`
			Spec     struct {
				Webhooks []struct {
					CRDs []string `json:"conversionCRDs"`
				} `json:"webhookdefinitions"`
			} `json:"spec"`
		} `json:"items"`
	}](ctx, client.Get().AbsPath("/apis/operators.coreos.com/v1alpha1/clusterserviceversions").Param("labelSelector", "!olm.copiedFrom"))
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("look for argocd-operator in OLM: %w", err)
	}
	for _, csv := range list.Items {
		for _, webhook := range csv.Spec.Webhooks {
			if slices.Contains(webhook.CRDs, "argocds.argoproj.io") {
				return fmt.Errorf("OLM would put back the conversion webhook of ClusterServiceVersion %s/%s: delete its Subscription and then that, "+
					"which leaves the CRDs and instances, or pass --disjoint-from-upstream if that operator keeps running",
					csv.Metadata.Namespace, csv.Metadata.Name)
			}
		}
	}
	return nil
}
