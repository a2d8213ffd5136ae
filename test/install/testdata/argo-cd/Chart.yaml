# A stand-in for Argo CD's Helm chart, with its names, labels and selectors.
apiVersion: v2
name: argo-cd
version: 0.1.0
