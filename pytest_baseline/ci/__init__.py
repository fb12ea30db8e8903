"""The gate as a CI job: GitHub Actions and GitLab CI."""
