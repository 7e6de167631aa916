# R for the tests. It runs on reference BLAS, which R ships with and whose signs do not depend on
# the processor. scripts/test then puts numpy and scipy from PyPI over conda's, as users have them.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pip
  - r-base=4.5
  - rpy2
  - r-ca
  - r-ccp
  - r-expm
  - r-factominer
  - r-jsonlite
  - libblas=*=*netlib
  - liblapack=*=*netlib
