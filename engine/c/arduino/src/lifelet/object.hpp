#ifndef LIFELET_OBJECT_HPP
#define LIFELET_OBJECT_HPP

#include <lifelet.h>

namespace lifelet {

// What grids and players share.
class Object {
public:
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  // Ask straight after a call that failed.
  const char *error() const { return cause_ != nullptr ? cause_ : ""; }

protected:
  Object() = default;

  // For a call that was given `&detail_`. Returns whether it worked.
  bool checkDetailed(int32_t status) { return status >= 0 || fail(detail_.message); }

  bool hasBegun(const void *handle) { return handle != nullptr || check(LIFELET_STATUS_NULL); }

  // For any other call. Its only pointer that can be NULL is the handle.
  bool check(int32_t status) {
    if (status == LIFELET_STATUS_NULL) {
      return fail("begin() has not been called, or it failed");
    }
    return status >= 0 || fail(lifelet_status_message(status));
  }

  bool fail(const char *cause) {
    cause_ = cause;
    return false;
  }

  lifelet_error detail_ = {};

private:
  const char *cause_ = nullptr;
};

} // namespace lifelet

#endif
