#include "io/native/native.h"

#include "deform/deformation.h"

#include <glib/gi18n-lib.h>

static gboolean
recognise (const AnimInput *input)
{
  return input->zip
         && (anim_zip_has_mime_type (input->zip, NATIVE_MIME_TYPE)
             || anim_zip_has (input->zip, NATIVE_PLACEMENTS));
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
