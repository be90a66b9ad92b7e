paths:
  # dist generates this file, so the style of its scripts is not ours to change.
  .github/workflows/release.yml:
    ignore: ['SC2086:info', 'SC2129:style']
