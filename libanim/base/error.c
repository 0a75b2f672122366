#include "base/error.h"

/* G_DEFINE_QUARK keeps the result in a variable that two failing workers would race for. */
GQuark
anim_error_quark (void)
{
  return g_quark_from_static_string ("anim_error");
}

gboolean
anim_fail (GError **error, AnimError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (ANIM_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
anim_fail_errno (GError **error, const char *path, int code)
{
  anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (code));
  anim_error_name_file (error, path);
  return FALSE;
}

void
anim_error_name_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  gsize length = strlen (name);

  if (error && *error && !(g_str_has_prefix ((*error)->message, name) && (*error)->message[length] == ':'))
    g_prefix_error (error, "%s: ", name);
}
