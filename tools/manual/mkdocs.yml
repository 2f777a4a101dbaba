# tools/manual/build gathers the pages, and names their folder.
site_name: Impel
docs_dir: !ENV IMPEL_MANUAL_PAGES
use_directory_urls: false

theme:
  name: material
  font: false
  features: [navigation.sections, search.highlight]

extra_css: [wide.css]

plugins:
  - search

markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.superfences
  - pymdownx.highlight:
      # Signatures are labelled hpp, so that no test takes them for code to compile.
      extend_pygments_lang: [{name: hpp, lang: cpp}]

nav:
  - README.md
  - Guide:
      - docs/guide/tutorial.md
      - docs/guide/questions.md
      - docs/guide/policies.md
      - docs/guide/systems.md
      - docs/guide/run-time-policy.md
      - docs/guide/algorithms.md
      - docs/guide/functors.md
      - docs/guide/ranges.md
      - docs/guide/vectors.md
      - docs/guide/copies.md
      - docs/guide/waiting.md
      - docs/guide/futures.md
      - docs/guide/graphs.md
      - docs/guide/stream-vectors.md
      - docs/guide/several-gpus.md
      - docs/guide/scratch.md
      - docs/guide/pointers.md
      - docs/guide/allocators.md
      - docs/guide/sorting.md
      - docs/guide/grouping.md
      - docs/guide/joins.md
      - docs/guide/segmented.md
      - docs/guide/selection.md
      - docs/guide/std-algorithms.md
      - docs/guide/iterators.md
      - docs/guide/tuples.md
      - docs/guide/random.md
      - docs/guide/complex.md
      - docs/guide/reproducible.md
      - docs/guide/mpi.md
      - docs/guide/checking.md
      - docs/guide/profiling.md
      - docs/guide/custom-policies.md
      - docs/guide/backends.md
      - docs/guide/own-backend.md
      - docs/guide/migration.md
      - docs/guide/thrust-differences.md
      - docs/guide/cmake.md
      - docs/guide/amd.md
      - docs/guide/stdpar.md
  - Cookbook:
      - docs/cookbook.md
      - docs/word-counter.md
  - Reference:
      - docs/reference/index.md
      - docs/reference/elementwise.md
      - docs/reference/copying.md
      - docs/reference/reductions.md
      - docs/reference/searching.md
      - docs/reference/scans.md
      - docs/reference/compaction.md
      - docs/reference/sorting.md
      - docs/reference/merging.md
      - docs/reference/selection.md
      - docs/reference/segmented.md
      - docs/reference/grouping.md
      - docs/reference/policies.md
      - docs/reference/futures.md
      - docs/reference/ranges.md
      - docs/reference/vectors.md
      - docs/reference/memory.md
      - docs/reference/memory-resources.md
      - docs/reference/iterators.md
      - docs/reference/values.md
      - docs/reference/random.md
      - docs/reference/mpi.md
      - docs/reference/names.md
  - Speed:
      - docs/performance.md
      - docs/benchmark.md
  - Internals:
      - docs/internals/architecture.md
      - docs/internals/gpu-backend.md
      - docs/internals/gpu-algorithms.md
      - docs/internals/rocprim.md
      - docs/internals/cpu-backend.md
      - docs/internals/selection.md
      - docs/internals/emulator.md
      - docs/internals/testing.md
  - CHANGELOG.md
