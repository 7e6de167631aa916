# R on OpenBLAS, which is the faster peer.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.15
  - pip
  - r-base=4.5
  - r-ca
  - r-ccp
  - r-factominer
  - r-mass
  - libblas=*=*openblas
  - liblapack=*=*openblas
