# The manual as a site; scripts/site builds it. A page of docs/ that is not listed here joins the last section.
site_name: Cairn
site_description: Algebraic multigrid for GPUs
site_dir: build/site
strict: true
exclude_docs: |
  site/*
  !site/wide.css
extra_css: [site/wide.css]
hooks: [docs/site/hooks.py]

theme:
  name: material
  font: false
  icon: {logo: material/layers-triple}
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey, accent: deep orange}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey, accent: deep orange}
  features: [navigation.tabs, navigation.footer, content.code.copy, search.highlight]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: info
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start:
      - Welcome: index.md
      - building.md
      - amg.md
  - Tutorials:
      - tutorials/first-solve.md
      - tutorials/hypre-petsc.md
      - tutorials/time-stepping.md
      - tutorials/finite-elements.md
  - How-to:
      - choosing.md
      - coupled.md
      - parts.md
      - From your language: [api.md, builders.md, python.md, fortran.md]
      - From another library: [run.md, hypre.md, hypre-api.md, petsc.md, amgx.md]
      - scaling.md
      - amd.md
      - wells.md
      - ldlt.md
      - ell.md
      - dynamic.md
  - Reference:
      - command.md
      - files.md
      - options.md
      - setup.md
      - solve.md
      - performance.md
      - applications.md
      - reliability.md
      - architecture.md
