# An emulated node takes a minute to start a program that starts in a second. So pods keep their probes,
# but each probe may take longer and fail more often.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: patient-probes}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: >
          Object{spec: Object.spec{containers: object.spec.containers.filter(c, has(c.livenessProbe)).map(c,
            Object.spec.containers{name: c.name, livenessProbe: Object.spec.containers.livenessProbe{timeoutSeconds: 30, failureThreshold: 20}})}}
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: >
          Object{spec: Object.spec{containers: object.spec.containers.filter(c, has(c.readinessProbe)).map(c,
            Object.spec.containers{name: c.name, readinessProbe: Object.spec.containers.readinessProbe{timeoutSeconds: 30}})}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: patient-probes}
spec: {policyName: patient-probes}
