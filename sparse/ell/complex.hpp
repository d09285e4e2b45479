// A complex number for kernels, laid out as C's and C++'s are.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

template <class Real>
struct Complex {
  Real real, imaginary;

  CAIRN_ANYWHERE friend Complex operator+(Complex a, Complex b) { return {a.real + b.real, a.imaginary + b.imaginary}; }
  CAIRN_ANYWHERE friend Complex operator*(Complex a, Complex b) {
    return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
  }
  CAIRN_ANYWHERE friend bool operator==(Complex a, Complex b) { return a.real == b.real && a.imaginary == b.imaginary; }
};

template <class Real>
CAIRN_ANYWHERE bool is_finite(Complex<Real> number) {
  return is_finite(number.real) && is_finite(number.imaginary);
}

}  // namespace cairn
