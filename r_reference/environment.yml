# R for the tests. It runs on reference BLAS, which R ships with and whose signs do not depend on
# the processor. CCP has no build for R 4.6 yet. The Python packages come from PyPI, as users' do.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.15
  - pip
  - r-base=4.5
  - r-ade4
  - r-bit64
  - r-ca
  - r-ccp
  - r-corrplot
  - r-expm
  - r-factoextra
  - r-factominer
  - r-haven
  - r-jsonlite
  - r-knitr
  - r-mass
  - r-psych
  - libblas=*=*netlib
  - liblapack=*=*netlib
