date: "2027-01-02"
source: >-
  The release notes of Argo CD v3.3.15, v3.4.10, v3.4.15, v3.5.9 and v3.6.6, the CVE and OSV records of their advisories,
  and endoflife.date. It has most advisories of October and November 2026, and one of May. Where no source told an
  advisory's first version, only the minor versions that got its fix are listed. The command "argolog catalogue" fetches all.
releases:
  - {newest: v3.0.23, supportEnded: "2026-02-02"}
  - {newest: v3.1.16, supportEnded: "2026-05-05"}
  - {newest: v3.2.12, supportEnded: "2026-08-04"}
  - {newest: v3.3.19, supportEnded: "2026-11-04"}
  - {newest: v3.4.15}
  - {newest: v3.5.9}
  - {newest: v3.6.6}
advisories:
  - id: GHSA-9v9p-x54c-58gc
    severity: critical
    summary: Commands run in the repo server through a Kustomize remote reference
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-fw5c-w8rc-j7fx
    severity: critical
    summary: Commands run in the repo server through Kustomize's Helm settings
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-m3vr-7329-44ww
    severity: critical
    summary: The repo server's files are read through a Jsonnet import
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-fmxq-cgp8-87wp
    severity: critical
    summary: Delete hooks escape an AppProject's restrictions
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-4439-h7jw-5cjj
    severity: high
    summary: Concurrent logins escape the limit on failures
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-j6cw-g6p4-7hch
    severity: high
    summary: Commands run in the repo server through an SSH repository's proxy
    affects: [{from: v2.11.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-g3ff-q88g-chrj
    severity: medium
    summary: Proxy extensions do not check an Application's namespace
    affects: [{from: v2.7.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-w996-f2wq-x9c6
    severity: medium
    summary: A large OCI manifest uses up the repo server's memory
    affects: [{from: v3.3.0, fixed: v3.3.15}, {from: v3.4.0, fixed: v3.4.10}, {from: v3.5.0, fixed: v3.5.4}]
  - id: GHSA-mfgm-4p7x-3ccr
    severity: high
    summary: The right to create repositories is enough to overwrite one
    affects: [{from: v3.0.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-w7rw-fg89-2cjf
    severity: high
    summary: One request without a login crashes the server
    affects: [{from: v0.5.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-rxm8-qc6h-3c8h
    severity: high
    summary: A Helm chart's home link runs scripts in the web interface
    affects: [{from: v3.0.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-rvmf-gjc9-wjgq
    severity: high
    summary: ApplicationSets can be deleted outside the allowed namespaces
    affects: [{from: v3.0.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-q4f6-wc8m-r246
    severity: medium
    summary: A Bitbucket Cloud webhook can have credentials sent to another host
    affects: [{from: v3.4.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-v2hj-322q-6cg4
    severity: medium
    summary: A Helm release name can reveal the repo server's variables
    affects: [{from: v1.5.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-8cfq-7w4v-ggm3
    severity: medium
    summary: Dex's configuration file, with its secrets, is readable by all users
    affects: [{from: v3.4.0, fixed: v3.4.15}, {from: v3.5.0, fixed: v3.5.9}, {from: v3.6.0, fixed: v3.6.3}]
  - id: GHSA-3v3m-wc6v-x4x3
    severity: critical
    summary: A server-side diff reveals the values of Secrets
    affects: [{from: v3.2.0, fixed: v3.2.11}, {from: v3.3.0, fixed: v3.3.9}]
