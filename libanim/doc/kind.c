#include "doc/kind.h"

#include "base/limits.h"
#include "doc/camera.h"
#include "doc/clones.h"
#include "doc/drivers.h"
#include "doc/file-layer.h"
#include "doc/filter-kinds.h"
#include "doc/kinds.h"
#include "doc/scene.h"
#include "doc/shapes.h"
#include "doc/strip.h"
#include "doc/transform-masks.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SWITCH(name, title, flags, initial)                                                                    \
  {                                                                                                            \
    name, title, ANIM_PARAM_SWITCH, flags, 1, initial, 0, 1, NULL, NULL, NULL                                  \
  }

/* In the order of their indices. */
static const AnimParamSpec common_params[] = {
  SWITCH ("visible", N_ ("Visible"), ANIM_PARAM_STATE | ANIM_PARAM_KEYABLE, 1),
  SWITCH ("locked", N_ ("Locked"), ANIM_PARAM_STATE, 0),
  SWITCH ("collapsed", N_ ("Collapsed"), ANIM_PARAM_STATE, 0),
  SWITCH ("onion-skins", N_ ("Onion Skins"), ANIM_PARAM_STATE, 0),
  { "label", N_ ("Label"), ANIM_PARAM_NUMBER, ANIM_PARAM_STATE, 1, 0, 0, ANIM_MAX_LABEL },
  SWITCH ("in-timeline", N_ ("On the Timeline"), ANIM_PARAM_STATE, 0),
  SWITCH ("solo", N_ ("Solo"), ANIM_PARAM_STATE, 0),
  { "blend", N_ ("Blend"), ANIM_PARAM_CHOICE, ANIM_PARAM_KEYABLE, 1, 0, 0, ANIM_N_BLEND_MODES - 1, NULL,
    anim_blend_names, anim_blend_titles },
  { "opacity", N_ ("Opacity"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 0, 100, "%" },
  { "offset", N_ ("Offset"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  SWITCH ("inherit-alpha", N_ ("Inherit Alpha"), 0, 0),
  SWITCH ("red", N_ ("Red"), 0, 1),
  SWITCH ("green", N_ ("Green"), 0, 1),
  SWITCH ("blue", N_ ("Blue"), 0, 1),
  { "depth", N_ ("Depth"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, ANIM_LEAST_DEPTH, ANIM_MOST_DEPTH,
    "%" },
};

G_STATIC_ASSERT (G_N_ELEMENTS (common_params) == ANIM_N_COMMON_PARAMS);

static const AnimParamSpec paint_params[] = {
  SWITCH ("alpha-lock", N_ ("Lock Alpha"), 0, 0),
  { "default-pixel", N_ ("Default Pixel"), ANIM_PARAM_COLOUR, ANIM_PARAM_KEYABLE, 4, 0, 0, 1 },
};
static const AnimParamSpec group_params[] = { SWITCH ("pass-through", N_ ("Pass Through"), 0, 0) };

const AnimKind anim_kind_paint = {
  .name = "paint",
  .title = N_ ("Layer"),
  .has_drawings = TRUE,
  .own_params = paint_params,
  .n_own_params = G_N_ELEMENTS (paint_params),
};

const AnimKind anim_kind_group = {
  .name = "group",
  .title = N_ ("Group"),
  .has_children = TRUE,
  .own_params = group_params,
  .n_own_params = G_N_ELEMENTS (group_params),
};

static const AnimKind *const kinds[] = {
  &anim_kind_paint,
  &anim_kind_group,
  &anim_kind_vector,
  &anim_kind_file,
  &anim_kind_reference,
  &anim_kind_sound,
  &anim_kind_rig,
  &anim_kind_clip_strip,
  &anim_kind_driver,
  &anim_kind_parameters,
  &anim_kind_camera,
  &anim_kind_fill,
  &anim_kind_clone,
  &anim_kind_transparency_mask,
  &anim_kind_free_mask,
  &anim_kinds_of_deform_mask[ANIM_DEFORM_PERSPECTIVE],
  &anim_kinds_of_deform_mask[ANIM_DEFORM_WARP],
  &anim_kinds_of_deform_mask[ANIM_DEFORM_CAGE],
  &anim_kinds_of_deform_mask[ANIM_DEFORM_MESH],
  &anim_kinds_of_deform_mask[ANIM_DEFORM_LIQUIFY],
  &anim_kind_baked_frames,
};

const AnimKind *
anim_kind_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (kinds[i]->name, name) == 0)
      return kinds[i];
  return anim_filter_kind_find (name);
}

const AnimKind *
anim_kind_provide (const AnimKind *family, const AnimParamSpec *params, int count)
{
  static GMutex lock;
  static GHashTable *provided;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (GString) signature = g_string_new (family->name);

  for (int i = 0; i < count; i++)
    g_string_append_printf (signature, ";%p %p %d %d %d %a %a", (const void *) params[i].name,
                            (const void *) params[i].title, params[i].type, params[i].flags,
                            params[i].n_components, params[i].lowest, params[i].highest);
  if (!provided)
    provided = g_hash_table_new (g_str_hash, g_str_equal);

  AnimKind *kind = g_hash_table_lookup (provided, signature->str);

  if (kind)
    return kind;
  kind = g_memdup2 (family, sizeof *kind);
  kind->own_params = g_memdup2 (params, (gsize) count * sizeof *params);
  kind->n_own_params = count;
  g_hash_table_insert (provided, g_strdup (signature->str), kind);
  return kind;
}

int
anim_kind_count_params (const AnimKind *kind)
{
  return ANIM_N_COMMON_PARAMS + kind->n_own_params;
}

const AnimParamSpec *
anim_kind_get_param (const AnimKind *kind, int index)
{
  g_assert (index >= 0 && index < anim_kind_count_params (kind));
  return index < ANIM_N_COMMON_PARAMS ? &common_params[index] : &kind->own_params[index - ANIM_N_COMMON_PARAMS];
}

int
anim_kind_find_param (const AnimKind *kind, const char *name)
{
  /* Its own come first, since a clip's channel can have the name of a common one. */
  for (int i = anim_kind_count_params (kind) - 1; i >= 0; i--)
    if (g_strcmp0 (anim_kind_get_param (kind, i)->name, name) == 0)
      return i;
  return -1;
}

char *
anim_param_spec_dup_title (const AnimParamSpec *spec, int component)
{
  return spec->n_components > 1
             ? g_strdup_printf ("%s %c", _ (spec->title), anim_param_spec_get_letter (spec, component))
             : g_strdup (_ (spec->title));
}

AnimValue
anim_param_spec_clamp (const AnimParamSpec *spec, AnimValue value)
{
  AnimValue clamped = { 0 };

  for (int c = 0; c < spec->n_components; c++)
    {
      clamped.v[c] = fmin (fmax (value.v[c], spec->lowest), spec->highest);
      if ((spec->type != ANIM_PARAM_NUMBER && spec->type != ANIM_PARAM_COLOUR)
          || spec->flags & ANIM_PARAM_WHOLE)
        clamped.v[c] = round (clamped.v[c]);
    }
  return clamped;
}
