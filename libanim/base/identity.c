#include "base/identity.h"

#include <stdatomic.h>

guint64
anim_serial_next (void)
{
  static atomic_ullong last;

  return atomic_fetch_add (&last, 1) + 1;
}
