# The library, the command and the stand-ins, for the host and one rank.
package:
  name: cairn
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    # matio's file for pkg-config asks for hdf5's, which conda-forge lacks. Only a static link needs it.
    - sed -i '/^Requires.private/d' $PREFIX/lib/pkgconfig/matio.pc
    - >
      cmake -S . -B build/conda -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_INSTALL_LIBDIR=lib
      -DBUILD_TESTING=OFF -DCAIRN_LDLT=ON -DCAIRN_MPI=OFF -DCAIRN_CUDA=OFF -DCAIRN_HIP=OFF -DCAIRN_FORTRAN=OFF
    - cmake --build build/conda --parallel ${CPU_COUNT}
    - cmake --install build/conda

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake >=3.21
    - ninja
    - pkg-config
  host:
    - cli11
    - eigen 3.*
    - libgomp
    - libmatio
    - libzip
    - metis
    - nlohmann_json
    - zlib

tests:
  - script:
      - cairn solve lap7:16
  - package_contents:
      include: [cairn.h, cairn-amgx-api/amgx_c.h]
      files: [lib/libcairn_matlab.so, lib/libcairn_zip.so]

about:
  summary: Algebraic multigrid for GPUs
  license: Apache-2.0 OR MIT
  license_file: [COPYRIGHT, LICENSE-APACHE, LICENSE-MIT]
