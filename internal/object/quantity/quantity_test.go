package quantity

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestOnlyQuantitiesPastTheLimitsAreFound(t *testing.T) {
	for value, excessive := range map[string]bool{
		`"1e99"`: false, `"1e-100"`: true, `1E100`: true, `"` + strings.Repeat("1", 64) + `"`: false, `"` + strings.Repeat("1", 65) + `"`: true,
	} {
		// Neither a wrong type before it nor another case may hide a quantity.
		document := `{"hostname": 1, "containers": [{"image": "1e999", "Resources": {"limits": {"cpu": ` + value + `}}}]}`
		err := Check([]byte(document), &corev1.PodSpec{})
		if (err != nil) != excessive || (excessive && !strings.HasPrefix(fmt.Sprint(err), "containers[0].Resources.limits.cpu has")) {
			t.Errorf("%s gives %v", value, err)
		}
	}
}
