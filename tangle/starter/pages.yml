# Serves the committed book/ with GitHub Pages. Choose "GitHub Actions" under Settings > Pages.
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          test -f book/index.html || { echo "::error::Run make publish, and commit book/."; exit 1; }
      - uses: actions/upload-pages-artifact@v4
        with:
          path: book
      - id: deploy
        uses: actions/deploy-pages@v4
