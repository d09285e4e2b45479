#pragma once

#include <gmock/gmock.h>

#include <string>

#include "utilities/error.hpp"

namespace cairn {

// Fails the test unless `work` throws an Error with this status, whose message holds `text`.
template <class Work>
void expect_error(Status status, const std::string& text, const Work& work) {
  try {
    work();
    ADD_FAILURE() << "no error that says \"" << text << '"';
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), status) << error.what();
    EXPECT_THAT(error.what(), ::testing::HasSubstr(text));
  }
}

}  // namespace cairn
