/* Everything a file, the system or a refused edit can cause is a GError in this domain. */
#pragma once

#include <glib.h>

#define ANIM_ERROR (anim_error_quark ())

typedef enum
{
  ANIM_ERROR_IO,          /* the system could not read or write */
  ANIM_ERROR_DAMAGED,     /* a file breaks its format's rules */
  ANIM_ERROR_UNSUPPORTED, /* a format or version that Pegbar does not handle */
  ANIM_ERROR_LIMIT,       /* past one of the limits in limits.h */
  ANIM_ERROR_USAGE,       /* options that make no sense together */
  ANIM_ERROR_AMBIGUOUS,   /* a folder holds several things that could be meant */
  ANIM_ERROR_CHANGED,     /* a file is not the version that was expected */
  ANIM_ERROR_CANCELLED,
  ANIM_ERROR_REFUSED, /* an edit that does not apply here; the codes below have a remedy */
  ANIM_ERROR_NO_KEY,
  ANIM_ERROR_LOCKED,
  ANIM_ERROR_HIDDEN,
  ANIM_ERROR_ALPHA_LOCKED,
  ANIM_ERROR_NOT_SOLO,
  ANIM_ERROR_NOT_PAINT,
  ANIM_ERROR_REFERENCE,
  ANIM_ERROR_DRIVEN,
  ANIM_ERROR_IN_CLIP,
} AnimError;

GQuark anim_error_quark (void);

/* Sets error and returns FALSE, so that a check and its exit fit in one statement. */
gboolean anim_fail (GError **error, AnimError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same for a failed system call on path, with errno's value in code. */
gboolean anim_fail_errno (GError **error, const char *path, int code);

/* Puts a file's name in front of the message, whatever bytes the name holds, unless it is there. */
void anim_error_name_file (GError **error, const char *path);
