version: 2
project_name: puzzler

before:
  hooks:
    - .ci/notices .tools/THIRD_PARTY_NOTICES.txt

builds:
  - main: ./cmd/puzzler
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # nodynamic stops the HEIC decoder from looking for a system library, so the binary is static.
    # Add noheic to leave out that decoder and its LGPL code.
    tags: [nodynamic]
    flags: [-trimpath]
    ldflags: ["-s -w -X puzzler/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CONTRIBUTING.md
      - docs/**
      - src: .tools/THIRD_PARTY_NOTICES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt

changelog:
  disable: true
