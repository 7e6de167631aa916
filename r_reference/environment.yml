# R for the tests. It runs on reference BLAS, which R ships with and whose signs do not depend on
# the processor. scripts/test then puts numpy and scipy from PyPI over conda's, as users have them.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pip
  - r-base=4.5
  - rpy2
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
