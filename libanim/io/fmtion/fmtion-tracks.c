/* Reads the tracks and trims of a scene, and the animations of the page around it. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_PAGE_MS 1000

static int
find_property (FmtionReader *reader, FmtionTarget target, FmtionObject **out_object)
{
  FmtionObject *object = target.is_of_page ? NULL : fmtion_find_object (reader, target.name);
  int property = object ? fmtion_find_property (object->type, target.property) : -1;

  *out_object = fmtion_get_owner (object, property);
  return property;
}

FmtionValues
fmtion_find_values (FmtionReader *reader, FmtionTarget target, const AnimLiteral *sample)
{
  int property = find_property (reader, target, &(FmtionObject *){ NULL });

  return property >= 0 ? fmtion_properties[property].values : fmtion_guess_values (sample);
}

static gboolean
has_channel (const AnimNode *node, const char *property)
{
  for (int c = 0; c < (int) node->channels->len; c++)
    if (g_str_equal (anim_node_get_channel (node, c)->property, property))
      return TRUE;
  return FALSE;
}

/* A page may animate one property again and again, in and then out. Each time it is on a node of its own. */
static AnimNode *
provide_loose_node (FmtionReader *reader, FmtionTarget target)
{
  AnimNode *node = g_hash_table_lookup (reader->loose_nodes, target.name);

  if ((!node || (target.is_of_page && has_channel (node, target.property)))
      && (node = fmtion_add_node (reader, target.name)))
    g_hash_table_insert (reader->loose_nodes, (gpointer) target.name, node);
  return node;
}

/* Its x, y, rotation and scales move the node itself, so that a layer can follow that. */
static void
place_node (FmtionReader *reader, AnimNode *node, const char *property)
{
  int slot = fmtion_find_slot (property);

  for (int c = 0; c < (int) node->channels->len; c++)
    slot = anim_node_get_channel (node, c)->slot == slot ? ANIM_SLOT_NONE : slot;
  if (slot != ANIM_SLOT_NONE && !reader->error)
    anim_rig_provide_channel (reader->rig, node, (AnimChannel){ property, -1, 1, slot, property },
                              &reader->error);
}

static void
add_loose (FmtionReader *reader, FmtionTarget target, FmtionTrack *track)
{
  int *clip = &reader->loose_clips[!target.is_of_page];

  if (track->values == FMTION_WORDS)
    {
      fmtion_warn (reader, _ ("“%.80s” of “%.80s” has neither numbers nor colours, and is skipped"),
                   target.property, target.name);
      return;
    }
  if (*clip < 0)
    *clip = fmtion_add_clip (reader, target.is_of_page ? "dom" : "unbound", NULL);
  if (*clip >= 0)
    ((FmtionClip *) reader->file->clips->pdata[*clip])->is_of_page = target.is_of_page;
  if (target.is_of_page)
    fmtion_warn (reader,
                 _ ("The page’s animations have no artwork. They are in the clip “dom”, and can drive layers"));
  else
    fmtion_warn (
        reader,
        _ ("“%.80s” of “%.80s” moves nothing that is drawn. It is in the clip “unbound”, and can drive a layer"),
        target.property, target.name);

  AnimNode *node = provide_loose_node (reader, target);

  if (node && track->values == FMTION_NUMBERS)
    place_node (reader, node, target.property);
  fmtion_add_to_clip (reader, *clip, node, target.property, track);
}

void
fmtion_add_track (FmtionReader *reader, FmtionTarget target, FmtionTrack *track, FmtionPlace place)
{
  FmtionObject *object = NULL;
  int property = find_property (reader, target, &object);

  if (!track)
    return;
  track->places[0] = place;
  if (property < 0)
    add_loose (reader, target, track);
  else if (track->values != fmtion_properties[property].values)
    fmtion_warn (reader, _ ("“%.80s” of “%.80s” is given values of another type, which are skipped"),
                 target.property, target.name);
  else
    {
      track->earlier = object->tracks[property];
      object->tracks[property] = track;
    }
}

/* The keys that a parameter plays are placed where its sweep reaches them. */
static void
read_track (FmtionReader *reader, FmtionPlace place)
{
  FmtionTarget target = { fmtion_text (reader, place.item, "objectId", ""),
                          fmtion_text (reader, place.item, "property", "") };
  const AnimLiteral *list = anim_literal_get (place.item, "keyframes");
  const char *driver = fmtion_text (reader, place.item, "parameterDriver", "");
  double last = *driver ? fmtion_find_last_key (list) : 0;
  FmtionTiming timing = { 0, last > 0 && reader->seconds > 0 ? reader->seconds / last : FMTION_MS };
  FmtionTrack *track = fmtion_read_keys (reader, list, fmtion_find_values (reader, target, list), timing);

  fmtion_report_others (reader, place.item, " id name objectId property keyframes parameterDriver ");
  if (track && *driver)
    track->driver = driver;
  fmtion_add_track (reader, target, track, place);
}

static void
add_trim (FmtionObject *object, FmtionTrack *track, gboolean is_shared, int *inout_order)
{
  if (object->type == FMTION_GROUP)
    {
      for (guint i = 0; i < object->children->len; i++)
        add_trim (object->children->pdata[i], track, TRUE, inout_order);
      return;
    }
  if (object->trim && !object->trim_is_shared && !is_shared)
    track->earlier = object->trim;
  object->trim = track;
  object->trim_is_shared = is_shared;
  object->trim_order = inout_order ? ++*inout_order : 0;
}

static void
read_trims (FmtionReader *reader)
{
  int order = 0;

  for (FmtionItems each = fmtion_items (reader, reader->file->scene, "trimPathTracks");
       fmtion_next (reader, &each);)
    {
      const char *target = fmtion_text (reader, each.item, "target", "");
      FmtionObject *object = fmtion_find_object (
          reader, target + (g_str_has_prefix (target, "canvas://") ? strlen ("canvas://") : 0));
      FmtionTrack *track = object ? fmtion_read_keys (reader, anim_literal_get (each.item, "keyframes"),
                                                      FMTION_TRIMS, (FmtionTiming){ 0, FMTION_MS })
                                  : NULL;

      fmtion_report_others (reader, each.item, " id name target simultaneous keyframes ");
      if (!object)
        fmtion_warn (reader, _ ("The trim of “%.80s” is skipped, since the scene has no such object"), target);
      if (!track)
        continue;
      track->places[0] = (FmtionPlace){ each.list, each.item };
      add_trim (object, track, FALSE, fmtion_switch (reader, each.item, "simultaneous", TRUE) ? NULL : &order);
    }
}

void
fmtion_read_tracks (FmtionReader *reader)
{
  for (FmtionItems each = fmtion_items (reader, reader->file->scene, "tracks"); fmtion_next (reader, &each);)
    read_track (reader, (FmtionPlace){ each.list, each.item });
  read_trims (reader);
}

/* A side that the item lacks would come from the page's style. It is taken to be CSS's initial value. */
static void
read_page_property (FmtionReader *reader, const AnimLiteral *item, const AnimLiteral *const *sides,
                    const char *name)
{
  FmtionTarget target = { fmtion_text (reader, item, "selector", ""), name, TRUE };
  const AnimLiteral *ends[] = { anim_literal_get (sides[0], name), anim_literal_get (sides[1], name) };
  FmtionValues values = fmtion_guess_values (ends[0] ? ends[0] : ends[1]);
  AnimValue rest = { { g_str_has_prefix (name, "scale") || g_str_equal (name, "opacity") } };
  FmtionTiming timing = { fmtion_number (reader, item, "delay", 0) * FMTION_MS,
                          fmax (fmtion_number (reader, item, "duration", USUAL_PAGE_MS), 0) * FMTION_MS };

  if (values == FMTION_WORDS)
    {
      fmtion_report_value (reader, ends[0] ? ends[0] : ends[1]);
      return;
    }

  FmtionTrack *track = fmtion_read_ends (reader, ends, (AnimValue[]){ rest, rest },
                                         fmtion_get_easings (item).ease, values, timing);

  if (track && ends[1])
    track->places[1] = (FmtionPlace){ sides[1], ends[1] };
  fmtion_add_track (reader, target, track, ends[0] ? (FmtionPlace){ sides[0], ends[0] } : (FmtionPlace){ 0 });
}

void
fmtion_read_page (FmtionReader *reader)
{
  for (FmtionItems each = fmtion_items (reader, &reader->file->tree->root, "dom"); fmtion_next (reader, &each);)
    {
      const AnimLiteral *sides[] = { anim_literal_get (each.item, "from"), anim_literal_get (each.item, "to") };
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

      fmtion_report_others (reader, each.item, " id name selector from to ease duration delay ");
      for (int side = 0; side < 2; side++)
        for (guint i = 0;
             anim_literal_is (sides[side], ANIM_LITERAL_TABLE) && i < sides[side]->count && !reader->error; i++)
          if (g_hash_table_add (seen, (gpointer) sides[side]->items[i].name))
            read_page_property (reader, each.item, sides, sides[side]->items[i].name);
    }
}
