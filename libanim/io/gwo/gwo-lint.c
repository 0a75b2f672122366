#include "io/gwo/gwo-lint.h"

#include "io/gwo/gwo-timings.h"

#define NEAR 0.001
#define NEAR_DEGREES 0.1

void
anim_gwo_report (const AnimGwoCheck *check, const char *rule, AnimLevel level, const char *subject,
                 AnimSpot spot, const char *format, ...)
{
  va_list arguments;

  if (!g_hash_table_add (check->reported, g_strdup_printf ("%s %d %s", rule, level, subject)))
    return;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  anim_lint_report (check->lint, rule, level, subject, spot, "%s", message);
}

const AnimGwoClip *
anim_gwo_check_get_clip (const AnimGwoCheck *check, int index)
{
  const AnimGwoClip *clip = index < 0 ? NULL : &g_array_index (check->clips, AnimGwoClip, index);

  return clip && clip->is_checked ? clip : NULL;
}

const AnimGwoClip *
anim_gwo_check_find_clip (const AnimGwoCheck *check, const char *stem, const char *suffixes)
{
  g_autofree char *name = g_strconcat (stem, suffixes, NULL);

  return g_hash_table_lookup (check->named, name);
}

AnimSpot
anim_gwo_spot_of_clip (const AnimGwoClip *clip)
{
  return (AnimSpot){ clip ? clip->index : -1, -1, -1, -1 };
}

AnimSpot
anim_gwo_spot_at (const AnimGwoClip *clip, int node, int channel, double frames)
{
  return (AnimSpot){ clip->index, node, channel,
                     (int) fmin (fmax (round (frames) - clip->doc->first_number, 0), ANIM_MAX_FRAME) };
}

AnimSpot
anim_gwo_spot_of_curve (const AnimGwoClip *clip, const AnimClipCurve *curve)
{
  return (AnimSpot){ clip->index, curve->node->index, curve->channel,
                     anim_doc_frame_of (clip->doc, curve->curve->keys[0].head.time) };
}

gboolean
anim_gwo_turns_agree (AnimSpace a, AnimSpace b)
{
  double trace = 0;

  for (int i = 0; i < 9; i++)
    trace += a.m[i / 3][i % 3] * b.m[i / 3][i % 3];
  return (trace - 1) / 2 >= cos (NEAR_DEGREES * G_PI / 180);
}

gboolean
anim_gwo_values_agree (int slot, int count, const double *a, const double *b)
{
  gboolean agree = TRUE;

  if (slot == ANIM_SLOT_QUATERNION && count == 4)
    return anim_gwo_turns_agree (anim_space_from_quaternion ((AnimValue){ { a[0], a[1], a[2], a[3] } }),
                                 anim_space_from_quaternion ((AnimValue){ { b[0], b[1], b[2], b[3] } }));
  for (int c = 0; c < count; c++)
    agree = agree && fabs (a[c] - b[c]) <= (slot == ANIM_SLOT_ANGLES ? NEAR_DEGREES : NEAR);
  return agree;
}

static AnimSpace
turn_of (const AnimNode *node, AnimValue angles)
{
  AnimSpace turn = ANIM_SPACE_IDENTITY;

  for (const int *axis = node->axes.order; axis < node->axes.order + 3; axis++)
    turn = anim_space_multiply (
        turn, anim_space_turn (*axis, (node->rest_angles[*axis] + angles.v[*axis]) * node->axes.turn[*axis]));
  return turn;
}

gboolean
anim_gwo_poses_agree (const AnimClipCurve *curve, AnimValue a, AnimValue b)
{
  int slot = anim_node_get_channel (curve->node, curve->channel)->slot;

  if (slot == ANIM_SLOT_ANGLES && curve->curve->n_components == 3)
    return anim_gwo_turns_agree (turn_of (curve->node, a), turn_of (curve->node, b));
  return anim_gwo_values_agree (slot, curve->curve->n_components, a.v, b.v);
}

/* Handles can move it between two keys that are alike. */
gboolean
anim_gwo_curve_moves (const AnimClipCurve *curve)
{
  int slot = anim_node_get_channel (curve->node, curve->channel)->slot;
  AnimCurve *keys = curve->curve;

  for (int i = 0; i < keys->n_keys; i++)
    {
      gboolean is_bezier = i + 1 < keys->n_keys && keys->keys[i].head.way.segment == ANIM_SEGMENT_BEZIER;

      for (int third = 0; third < (is_bezier ? 3 : 1); third++)
        {
          AnimValue value = anim_curve_evaluate_segment (
              keys, i, third ? anim_curve_key_get_span (&keys->keys[i]) * third / 3 : 0);

          if (!anim_gwo_values_agree (slot, keys->n_components, keys->keys[0].value.v, value.v))
            return TRUE;
        }
    }
  return FALSE;
}

static guint
role_of (const char *name)
{
  static const struct
  {
    const char *name;
    AnimGwoRole role;
    gboolean is_prefix;
  } known[] = {
    { "arms_root", ANIM_GWO_ARM },       { "left_arm", ANIM_GWO_ARM },
    { "right_arm", ANIM_GWO_ARM },       { "root", ANIM_GWO_ROOT },
    { "tag_view", ANIM_GWO_VIEW },       { "tag_camera", ANIM_GWO_CAMERA },
    { "tag_weapon", ANIM_GWO_WEAPON },   { "tag_ads", ANIM_GWO_ADS },
    { "j_firesel", ANIM_GWO_SWITCH },    { "j_ammo", ANIM_GWO_AMMO, TRUE },
    { "j_bullet", ANIM_GWO_AMMO, TRUE }, { "j_follower", ANIM_GWO_AMMO, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_ascii_strncasecmp (name, known[i].name, strlen (known[i].name) + !known[i].is_prefix) == 0)
      return known[i].role;
  return ANIM_GWO_PART;
}

static guint *
dup_roles (const AnimRig *rig)
{
  guint *roles = g_new0 (guint, rig->nodes->len + 1);

  for (guint i = 0; i < rig->order->len; i++)
    {
      const AnimNode *node = anim_rig_get_node (rig, g_array_index (rig->order, int, i));
      guint own = role_of (node->name);
      gboolean is_on_arm = node->parent >= 0 && roles[node->parent] & ANIM_GWO_ARM;

      roles[node->index] = is_on_arm ? (own & ~ANIM_GWO_PART) | ANIM_GWO_ARM : own;
    }
  return roles;
}

static void
clip_clear (gpointer data)
{
  AnimGwoClip *clip = data;

  anim_gwo_name_clear (&clip->meaning);
  g_array_unref (clip->curves);
  g_hash_table_unref (clip->keyed);
}

static GArray *
list_clips (AnimLibrary *library)
{
  GArray *clips = g_array_new (FALSE, FALSE, sizeof (AnimGwoClip));

  g_array_set_clear_func (clips, clip_clear);
  for (int i = 0; i < anim_library_count_clips (library); i++)
    {
      const char *name = anim_library_get_info (library, i)->name;
      AnimDoc *doc = anim_library_get_clip (library, i);
      AnimGwoClip clip = { i,
                           name,
                           anim_gwo_name_parse (name),
                           doc,
                           anim_gwo_measure_clip (library, i),
                           TRUE,
                           anim_clip_list_curves (library->source, doc),
                           g_hash_table_new (NULL, NULL) };

      for (guint c = 0; c < clip.curves->len; c++)
        {
          const AnimClipCurve *curve = &g_array_index (clip.curves, AnimClipCurve, c);

          g_hash_table_insert (clip.keyed, (gpointer) anim_node_get_channel (curve->node, curve->channel),
                               (gpointer) curve->curve);
        }
      g_array_append_val (clips, clip);
    }
  return clips;
}

static AnimGwoConfig *
config_new_as_written (const AnimGwoConfig *config, AnimLibrary *library)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  GBytes *texts[ANIM_GWO_N_FILES];

  anim_gwo_patch_config (config, &(AnimClipWriter){ library, .notes = notes }, texts);

  AnimGwoConfig *written = anim_gwo_config_new_from (config, texts);

  for (int file = 0; file < ANIM_GWO_N_FILES; file++)
    g_bytes_unref (texts[file]);
  return written;
}

static void
index_clips (AnimGwoCheck *check)
{
  for (guint i = 0; i < check->checked->len; i++)
    {
      const AnimGwoName *name = &((AnimGwoClip *) check->checked->pdata[i])->meaning;

      if (*name->stem && (!name->is_legacy || !anim_gwo_check_find_clip (check, name->stem, name->suffixes)))
        g_hash_table_insert (check->named, g_strconcat (name->stem, name->suffixes, NULL),
                             check->checked->pdata[i]);
    }
}

static void
check_pack (AnimLint *lint, const AnimGwoPack *pack)
{
  const AnimRig *rig = lint->library->source->rig;
  g_autoptr (AnimGwoConfig) config = pack->config ? config_new_as_written (pack->config, lint->library) : NULL;
  g_autoptr (GArray) clips = list_clips (lint->library);
  g_autoptr (GPtrArray) checked = g_ptr_array_new ();
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint *roles = dup_roles (rig);
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_weapon = pack->config || anim_gwo_find_node (rig, "tag_weapon") >= 0;
  AnimGwoCheck check = { lint, rig, pack, config, is_weapon, clips, checked, named, roles, reported };

  anim_gwo_check_files (&check);
  if (!is_weapon)
    return;
  index_clips (&check);
  anim_gwo_check_names (&check);
  anim_gwo_check_channels (&check);
  anim_gwo_check_poses (&check);
  if (!config)
    return;
  anim_gwo_check_config (&check);
  anim_gwo_check_machine (&check);
}

void
anim_gwo_lint_pack (AnimLint *lint)
{
  check_pack (lint, lint->library->source->own);
}

void
anim_gwo_lint_gltf (AnimLint *lint)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, lint->library->source->own);
  check_pack (lint, &(AnimGwoPack){ .gltfs = files });
}

void
anim_gwo_lint_bedrock (AnimLint *lint)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (lint->library->source->own)
    g_ptr_array_add (files, lint->library->source->own);
  check_pack (lint, &(AnimGwoPack){ .bedrocks = files });
}
