# For clusters without root: see docs/clusters.md.
name: palestra
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake >=3.25
  - ninja
  - openmpi >=5
  - hdf5 >=1.14
  - libboost-devel
  - fmt
  - libhwy
  - libmagic >=5.40
  - libunistring
  - nlohmann_json
  - tomlplusplus
  - xbyak
  - zlib
  - python >=3.11
  - h5py
  - pandas
  - matplotlib-base
