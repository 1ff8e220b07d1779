# A nightly campaign against LLVM, in shards. docs/nightly.md says what to change for your own compiler.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  LLVM: 19

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && scripts/setup build && cargo build --locked --release --bin ldst
      - uses: actions/upload-artifact@v4
        with:
          name: ldst
          path: target/release/ldst

  fuzz:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        tool: [opt, llc]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: ldst
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq "llvm-$LLVM" libz3-4 && chmod +x ldst
      - uses: actions/cache/restore@v4
        with:
          path: night-corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - name: Run one shard
        env:
          TOOL: ${{ matrix.tool }}
          SHARD: ${{ matrix.shard }}
        # A finding, or too little decided, is for the report to judge. Any other failure is this job's.
        run: |
          mkdir -p night-corpus
          if [ "$TOOL" = opt ]; then flags='-S -O2'; else flags=-O2; fi
          ./ldst fuzz --with "$TOOL-$LLVM $flags" --seed "$GITHUB_RUN_NUMBER" --shard "$SHARD/4" --time 1h \
            --corpus corpus/seeds --corpus night-corpus --allow poison,undef,provenance --known corpus/known.txt \
            --max-findings 5000 --out findings || [[ $? == [13] ]]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: findings-${{ matrix.tool }}-${{ matrix.shard }}
          path: findings

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: night
      - uses: actions/cache/restore@v4
        with:
          path: night-corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq libz3-4 && install night/ldst/ldst ldst
      - name: Merge the shards
        run: |
          ./ldst report night --known corpus/known.txt --min-decided 50% --format json \
            --html report.html --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY" > report.json
      - name: Keep the smallest miscompile of each group, to mutate on later nights
        if: ${{ !cancelled() }}
        run: |
          mkdir -p night-corpus
          jq -r 'select(.reduced and .kind != "crash" and .kind != "hang") | .reduced' report.json |
            xargs -r -d '\n' cp -t night-corpus
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: night-corpus
          key: corpus-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            report.json
            junit.xml
