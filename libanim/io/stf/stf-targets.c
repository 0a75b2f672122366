/* From a track's target to a node and its channels. */
#include "io/stf/stf-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#define LOOSE_LENGTH 0.5

typedef struct
{
  const char *property;
  int slot, width;
  const char *titles[4];
} Known;

/* The first four are a transform's. */
static const Known known[] = {
  { "t", ANIM_SLOT_TRANSLATION, 3, { N_ ("Position X"), N_ ("Position Y"), N_ ("Position Z") } },
  { "r",
    ANIM_SLOT_QUATERNION,
    4,
    { N_ ("Rotation X"), N_ ("Rotation Y"), N_ ("Rotation Z"), N_ ("Rotation W") } },
  { "r_euler", ANIM_SLOT_ANGLES, 3, { N_ ("Angle X (rad)"), N_ ("Angle Y (rad)"), N_ ("Angle Z (rad)") } },
  { "s", ANIM_SLOT_SCALE, 3, { N_ ("Scale X"), N_ ("Scale Y"), N_ ("Scale Z") } },
  { "enabled", ANIM_SLOT_VISIBLE, 1, { N_ ("Enabled") } },
  { "instance/fov", ANIM_SLOT_LENS, 1, { N_ ("Field of View") } },
  { "instance/color", ANIM_SLOT_COLOUR, 3, { N_ ("Red"), N_ ("Green"), N_ ("Blue") } },
  { "instance/brightness", ANIM_SLOT_NONE, 1, { N_ ("Brightness") } },
  { "instance/temperature", ANIM_SLOT_NONE, 1, { N_ ("Temperature") } },
  { "instance/range", ANIM_SLOT_NONE, 1, { N_ ("Range") } },
  { "instance/spot_angle", ANIM_SLOT_NONE, 1, { N_ ("Spot Angle") } },
};

static const Known *
find_known (const char *property)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (known[i].property, property))
      return &known[i];
  return NULL;
}

static const char *
word_at (const AnimLiteral *target, gint64 index)
{
  return anim_literal_text (anim_literal_at (target, index), "");
}

static char *
dup_path (const AnimLiteral *target, guint start, guint end)
{
  GString *path = g_string_new (NULL);

  for (guint i = start; i < MIN (end, target->count); i++)
    {
      g_string_append (path, i > start ? "/" : "");
      if (target->items[i].type == ANIM_LITERAL_NUMBER)
        anim_string_append_number (path, target->items[i].number, FALSE);
      else
        g_string_append (path, word_at (target, i));
    }
  return g_string_free (path, FALSE);
}

/* What the file lacks gets a node that is named by its path. out_used is how many of the target's words say
 * which node. */
static AnimNode *
provide_node (StfScene *scene, const AnimLiteral *target, guint *out_used, GError **error)
{
  const Known *last = find_known (word_at (target, target->count - 1));
  gboolean poses = last && last->slot < ANIM_SLOT_VISIBLE;
  g_autofree char *bone = g_str_equal (word_at (target, 1), "instance") ? dup_path (target, 0, 3) : NULL;
  gboolean is_bone = bone && target->count > 3
                     && (g_hash_table_contains (scene->nodes, bone) || (poses && target->count == 4));
  g_autofree char *key = dup_path (target, 0, is_bone ? 3 : 1);
  AnimNode *node = g_hash_table_lookup (scene->nodes, key);

  *out_used = is_bone ? 3 : 1;
  if (node || !(node = anim_rig_add_node (scene->reader->source->rig, key, 0, error)))
    return node;
  if (anim_literal_is (scene->file->resources, ANIM_LITERAL_TABLE)
      && anim_literal_count (scene->file->resources) > 0)
    anim_clip_reader_warn (scene->reader, _ ("A track is for “%s”, which the file does not have"), key);
  node->size = is_bone ? LOOSE_LENGTH : 0;
  stf_node_set_angles (node, is_bone);
  g_hash_table_insert (scene->nodes, g_steal_pointer (&key), node);
  return node;
}

/* The component that the rest of a target starts with, or NULL. */
static const AnimLiteral *
find_component (StfScene *scene, const AnimLiteral *target, guint used)
{
  const char *first = word_at (target, used);

  if (!g_str_equal (first, "components") && !g_str_equal (first, "component_mods"))
    return NULL;
  return anim_literal_get (scene->file->resources, word_at (target, used + 1));
}

/* In the file's own words: “Smile”, “albedo.color” or “Limit weight”. */
static char *
dup_title (StfScene *scene, const AnimLiteral *target, guint used)
{
  const AnimLiteral *component = find_component (scene, target, used);
  gboolean of_instance = used == 1 && g_str_equal (word_at (target, 1), "instance");
  g_autofree char *end = dup_path (target, used + 2, G_MAXUINT);
  g_autofree char *slot = dup_path (target, 3, 4);
  g_autofree char *index = dup_path (target, 5, 6);

  if (component)
    return g_strconcat (stf_get_label (component), " ", g_strdelimit (end, "/", ' '), NULL);
  if (of_instance && target->count == 5 && g_str_equal (word_at (target, 2), "blendshape"))
    return g_strdup (word_at (target, 3));
  if (of_instance && target->count == 7 && g_str_equal (word_at (target, 2), "material"))
    return g_str_equal (slot, "0") && g_str_equal (index, "0")
               ? g_strdup (word_at (target, 4))
               : g_strdup_printf ("%s (%s, %s)", word_at (target, 4), slot, index);
  return dup_path (target, target->count > used ? used : 0, G_MAXUINT);
}

/* What a component or an instance has for a plain channel when nothing animates it. */
static double
find_rest (StfScene *scene, const AnimLiteral *target, guint used)
{
  const AnimLiteral *node = anim_literal_get (scene->file->resources, word_at (target, 0));
  const AnimLiteral *value = find_component (scene, target, used);
  guint next = used + 2;

  if (!value && g_str_equal (word_at (target, used), "instance"))
    {
      value = stf_follow (scene->file, node, anim_literal_get (node, "instance"), NULL);
      next--;
    }
  for (; value && next < target->count; next++)
    value = value->type == ANIM_LITERAL_LIST
                ? anim_literal_at (value, anim_literal_index (&target->items[next], value->count))
                : anim_literal_get (value, word_at (target, next));

  double usual = anim_literal_switch (value, g_str_equal (word_at (target, target->count - 1), "enabled"));

  return CLAMP (anim_literal_number (value, usual), -FLT_MAX, FLT_MAX);
}

static char *
dup_component_title (const AnimLiteral *target, const char *title, int component, int width)
{
  if (width == 1)
    return g_strdup (title);
  if (width <= 4 && g_str_equal (word_at (target, target->count - 1), "color"))
    return g_strdup_printf ("%s %c", title, "RGBA"[component]);
  return g_strdup_printf ("%s %d", title, component + 1);
}

gboolean
stf_track_bind (StfScene *scene, StfTrack *track, guint width, GError **error)
{
  const AnimLiteral *target = anim_literal_get (track->literal, "target");
  guint used = 0;
  AnimNode *node = provide_node (scene, target, &used, error);

  if (!node)
    return FALSE;

  g_autofree char *path = dup_path (target, used, G_MAXUINT);
  g_autofree char *title = dup_title (scene, target, used);
  const Known *usual = find_known (path);
  /* A bare word could be the name of a parameter that every layer has. */
  g_autofree char *property = g_strconcat (usual || strchr (path, '/') ? "" : "/", path, NULL);
  int count = usual ? usual->width : (int) CLAMP (width, 1, ANIM_MAX_CHANNELS + 1);

  track->node = node->index;
  for (int c = 0; c < count; c++)
    {
      g_autofree char *own = dup_component_title (target, title, c, count);
      AnimChannel channel = { property,
                              count > 1 ? c : -1,
                              count,
                              usual && usual->slot != ANIM_SLOT_NONE ? usual->slot + c : ANIM_SLOT_NONE,
                              usual ? usual->titles[c] : own,
                              .is_switch =
                                  count == 1 && g_str_equal (word_at (target, target->count - 1), "enabled") };
      int index = anim_rig_provide_channel (scene->reader->source->rig, node, channel, error);

      if (index < 0)
        return FALSE;
      if (channel.slot == ANIM_SLOT_NONE)
        *anim_node_get_rest (node, anim_node_get_channel (node, index)->slot) = find_rest (scene, target, used);
      track->property = anim_node_get_channel (node, index)->property;
      g_array_append_vals (track->subtracks,
                           &(StfSubtrack){ index, NULL, g_array_new (FALSE, FALSE, sizeof (StfKey)),
                                           g_array_new (FALSE, FALSE, sizeof (StfKey)), NULL, -1 },
                           1);
    }
  return TRUE;
}
