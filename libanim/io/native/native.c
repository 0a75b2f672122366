#include "io/native/native.h"

#include "deform/deformation.h"

#include <glib/gi18n-lib.h>

gboolean
native_has_mime_type (AnimZip *zip)
{
  g_autoptr (GBytes) expected = g_bytes_new_static (NATIVE_MIME_TYPE, strlen (NATIVE_MIME_TYPE));
  g_autoptr (GBytes) found = anim_zip_read (zip, "mimetype", strlen (NATIVE_MIME_TYPE), NULL);

  return found && g_bytes_equal (found, expected);
}

static gboolean
recognise (const AnimInput *input)
{
  return input->zip && (native_has_mime_type (input->zip) || anim_zip_has (input->zip, NATIVE_PLACEMENTS));
}

const AnimFormat anim_format_native = { "pegbar",   N_ ("Pegbar document"), "pegbar", recognise, native_open,
                                        native_save };

static const NativeContent *const contents[] = {
  &native_shapes,
  &native_link,
  &native_library,
  &native_drive,
  &native_deformations[ANIM_DEFORM_PERSPECTIVE],
  &native_deformations[ANIM_DEFORM_WARP],
  &native_deformations[ANIM_DEFORM_CAGE],
  &native_deformations[ANIM_DEFORM_MESH],
  &native_deformations[ANIM_DEFORM_LIQUIFY],
  NULL,
};

const NativeContent *
native_find_content (const AnimContentType *type)
{
  const NativeContent *const *content = contents;

  while (*content && (*content)->type != type)
    content++;
  return *content;
}
