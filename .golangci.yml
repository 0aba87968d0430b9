version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    gocognit:
      min-complexity: 35
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print(f|ln)?|print|println)$
          msg: print through the command's console
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming

    # Imports point down: see docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        base:
          list-mode: lax
          files:
            - "${base-path}/internal/{geom,nn,parallel,picture,raster,render,safefile,stats,testkit}/**"
            - "!$test"
          allow:
            - puzzler/internal/geom
            - puzzler/internal/nn
            - puzzler/internal/parallel
            - puzzler/internal/picture
            - puzzler/internal/raster
            - puzzler/internal/render
            - puzzler/internal/safefile
            - puzzler/internal/stats
          deny:
            - {pkg: puzzler/, desc: the base knows no puzzle}
        puzzles:
          files: ["${base-path}/{jigsaw,cut,sudoku,setgame}/**", "${base-path}/internal/{jigsaw,cut,sudoku,setgame}/**", "!$test"]
          deny:
            - {pkg: puzzler/internal/simulate, desc: "the simulators serve front ends, training and tests"}
            - {pkg: puzzler/internal/train, desc: training is above the puzzles}
            - {pkg: puzzler/internal/workspace, desc: the workspace is above the puzzles}
            - {pkg: puzzler/internal/describe, desc: documents are made from the public values}
        library:
          files: ["${base-path}/{jigsaw,cut,sudoku,setgame}/**", "${base-path}/internal/{jigsaw,cut,sudoku,setgame,geom,nn,raster,render}/**", "!$test"]
          deny:
            - {pkg: puzzler/internal/picture, desc: the library takes an image.Image and must not link the decoders}
        stages:
          files: ["${base-path}/internal/{jigsaw,cut,sudoku,setgame}/**", "!$test"]
          deny:
            - {pkg: puzzler/jigsaw, desc: stages are below the public packages}
            - {pkg: puzzler/cut, desc: stages are below the public packages}
            - {pkg: puzzler/sudoku, desc: stages are below the public packages}
            - {pkg: puzzler/setgame, desc: stages are below the public packages}
        not-jigsaw:
          files: ["${base-path}/{cut,sudoku,setgame,simulate}/**", "${base-path}/internal/{cut,sudoku,setgame,simulate}/**", "!$test"]
          deny:
            - {pkg: puzzler/jigsaw, desc: &apart puzzles and simulators import no other puzzle}
            - {pkg: puzzler/internal/jigsaw, desc: *apart}
        not-cut:
          files: ["${base-path}/{jigsaw,sudoku,setgame}/**", "${base-path}/internal/{jigsaw,sudoku,setgame}/**", "!$test"]
          deny:
            - {pkg: puzzler/cut, desc: *apart}
            - {pkg: puzzler/internal/cut, desc: *apart}
        not-sudoku:
          files: ["${base-path}/{jigsaw,cut,setgame,simulate}/**", "${base-path}/internal/{jigsaw,cut,setgame,simulate}/**", "!$test"]
          deny:
            - {pkg: puzzler/sudoku, desc: *apart}
            - {pkg: puzzler/internal/sudoku, desc: *apart}
        not-setgame:
          files: ["${base-path}/{jigsaw,cut,sudoku,simulate}/**", "${base-path}/internal/{jigsaw,cut,sudoku,simulate}/**", "!$test"]
          deny:
            - {pkg: puzzler/setgame, desc: *apart}
            - {pkg: puzzler/internal/setgame, desc: *apart}
        simulate:
          files: ["${base-path}/internal/simulate/**", "!$test"]
          deny:
            - {pkg: puzzler/internal/train, desc: a simulator imports only cut and the base}
            - {pkg: puzzler/internal/workspace, desc: a simulator imports only cut and the base}
        front-ends:
          files: ["$all", "!${base-path}/cmd/puzzler/**", "!${base-path}/internal/cli/**", "!${base-path}/internal/web/**", "!$test"]
          deny:
            - {pkg: puzzler/internal/cli, desc: nothing imports a front end}
            - {pkg: puzzler/internal/web, desc: nothing imports a front end}
        through-jigsaw:
          list-mode: lax
          files: ["${base-path}/internal/{cli,web}/**", "!$test"]
          allow:
            - puzzler/internal/jigsaw/report
          deny:
            - {pkg: puzzler/internal/jigsaw, desc: the front ends go through the public jigsaw package}
        product:
          files: ["$all", "!$test"]
          deny:
            - {pkg: puzzler/internal/testkit, desc: it is for tests only}

  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [forbidigo, noctx, unparam]
      # It cannot see that inner.Of reaches a handle, through a generic interface.
      - path: ^(internal/)?jigsaw/
        linters: [unused]
        text: \b(handle|held|field value) is unused

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [puzzler]
