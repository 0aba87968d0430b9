version: 2
project_name: puzzler

before:
  hooks:
    - .ci/notices .tools/THIRD_PARTY_NOTICES.txt

builds:
  - &build
    id: common
    targets: [linux_amd64_v1, darwin_arm64_v8.0]
    main: ./cmd/puzzler
    env: [CGO_ENABLED=0]
    # nodynamic stops the HEIC and AVIF decoders from looking for system libraries, so the binary is static.
    # Add noheic to leave out the HEIC decoder and its LGPL code.
    tags: [nodynamic]
    flags: [-trimpath]
    ldflags: ["-s -w -X puzzler/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: others
    targets: [linux_arm64_v8.0, darwin_amd64_v1, windows_amd64_v1, windows_arm64_v8.0]
    skip: '{{ isEnvSet "PUZZLER_FEWER_TARGETS" }}'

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
