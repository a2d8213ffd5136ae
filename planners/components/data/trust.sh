set -euo pipefail
# With no certificate at all, update-ca-certificates leaves no bundle, and Git would stop at the missing file.
touch /etc/ssl/certs/ca-certificates.crt
update-ca-certificates --verbose --certsdir "$IMAGE_CERT_PATH"
