/* Saving scenes back: the edits are found again, and nothing else has changed. */
#include "doc/edit-clips.h"
#include "doc/edit-keys.h"
#include "doc/edit-shot.h"
#include "io/clips/clip-writer.h"
#include "io/format.h"
#include "io/literal.h"
#include "ops/shot-size.h"
#include "support-scenes.h"
#include "support-shapes.h"
#include "vector/path-data.h"

typedef struct
{
  AnimDoc *doc; /* as it opens again */
  GPtrArray *notes;
  char *changes; /* a line for each value that is new or different, or gone */
} Saved;

static void
saved_clear (Saved *saved)
{
  anim_doc_unref (saved->doc);
  g_ptr_array_unref (saved->notes);
  g_free (saved->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Saved, saved_clear)

static const char *
id_of (const AnimLiteral *item)
{
  return anim_literal_text (anim_literal_get (item, "id"), NULL);
}

/* In a list, by its id if it has one. */
static const AnimLiteral *
find_twin (const AnimLiteral *other, const AnimLiteral *container, guint index)
{
  const AnimLiteral *item = &container->items[index];

  for (guint i = 0; !item->name && id_of (item) && i < other->count; i++)
    if (g_strcmp0 (id_of (&other->items[i]), id_of (item)) == 0)
      return &other->items[i];
  if (item->name)
    return anim_literal_get (other, item->name);
  return id_of (item) ? NULL : anim_literal_at (other, index);
}

typedef struct
{
  const AnimLiteralTree *old, *new;
  GString *lines;
} Comparing;

/* A path starts again at each id. */
static char *
dup_path (const char *path, const AnimLiteral *container, guint index)
{
  const AnimLiteral *item = &container->items[index];

  if (id_of (item))
    return g_strdup (id_of (item));
  return item->name ? g_strconcat (path, ".", item->name, NULL) : g_strdup_printf ("%s.%u", path, index);
}

static void
compare (const Comparing *self, const AnimLiteral *old, const AnimLiteral *new, const char *path)
{
  g_autofree char *before = old ? anim_literal_dup_source (self->old, old) : NULL;
  g_autofree char *after = new ? anim_literal_dup_source (self->new, new) : NULL;

  if (!old || !new || old->type != new->type || new->type < ANIM_LITERAL_LIST)
    {
      if (g_strcmp0 (before, after) != 0)
        g_string_append_printf (self->lines, "%s %s\n", path,
                                after ? g_strdelimit (after, "\"", '\'') : "gone");
      return;
    }
  for (guint i = 0; i < new->count; i++)
    {
      g_autofree char *below = dup_path (path, new, i);

      compare (self, find_twin (old, new, i), &new->items[i], below);
    }
  for (guint i = 0; i < old->count; i++)
    {
      g_autofree char *below = dup_path (path, old, i);

      if (!find_twin (new, old, i))
        compare (self, &old->items[i], NULL, below);
    }
}

/* By way of a .pegbar, as a day's work would go. */
static Saved
save (AnimDoc *doc)
{
  g_autofree char *shot = test_path_new ("shot.pegbar");
  g_autofree char *path = test_path_new ("saved.fmtion");
  Saved saved = { .notes = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GError) error = NULL;

  g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, shot, NULL, NULL));

  g_autoptr (AnimOpened) kept = anim_open (shot, &error);

  g_assert_no_error (error);

  AnimLayer *rig = test_get_rig (kept->doc);
  g_autoptr (GPtrArray) files =
      anim_doc_plan_clip_files (kept->doc, (AnimClipRef){ rig->id, -1 }, path, saved.notes, NULL);
  g_autoptr (AnimOpened) opened = anim_source_files_write (files, NULL) ? anim_open (path, &error) : NULL;

  g_assert_no_error (error);
  g_assert_nonnull (opened);

  g_autoptr (AnimLiteralTree) old = anim_literal_parse_json (
      ((AnimSourceFile *) anim_layer_get_library (rig)->source->files->pdata[0])->bytes, NULL);
  g_autoptr (AnimLiteralTree) new = anim_literal_parse_json (((AnimSourceFile *) files->pdata[0])->bytes, NULL);
  Comparing comparing = { old, new, g_string_new (NULL) };

  compare (&comparing, &old->root, &new->root, "");
  for (guint i = 0; i < saved.notes->len; i++)
    g_test_message ("%s", (char *) saved.notes->pdata[i]);
  saved.doc = anim_doc_ref (opened->doc);
  saved.changes = g_string_free (comparing.lines, FALSE);
  return saved;
}

/* Smoothed edges may differ where arithmetic has moved them by a hair. */
static void
assert_same_look (AnimDoc *a, AnimDoc *b)
{
  for (int frame = 0; frame <= anim_doc_get_last_frame (a); frame += 1 + anim_doc_get_last_frame (a) / 6)
    {
      g_autoptr (GBytes) first = test_render (a, frame, NULL, 1);
      g_autoptr (GBytes) second = test_render (b, frame, NULL, 1);
      const guint8 *own = g_bytes_get_data (first, NULL);
      const guint8 *other = g_bytes_get_data (second, NULL);
      int n_different = 0;

      for (gsize i = 0; i < g_bytes_get_size (first); i++)
        n_different += abs (own[i] - other[i]) > 24;
      g_assert_cmpint (n_different, <=, 4);
    }
}

#define assert_saved(shot, wanted, n_notes)                                                                    \
  G_STMT_START                                                                                                 \
  {                                                                                                            \
    g_auto (Saved) saved_ = save (shot);                                                                       \
    g_assert_cmpstr (saved_.changes, ==, wanted);                                                              \
    g_assert_cmpuint (saved_.notes->len, ==, n_notes);                                                         \
    assert_same_look (shot, saved_.doc);                                                                       \
  }                                                                                                            \
  G_STMT_END

static AnimShapeEdit
begin (const char *sample)
{
  return (AnimShapeEdit){ test_open_sample (sample), .auto_key = ANIM_AUTO_KEY_COPY,
                          g_array_new (FALSE, FALSE, sizeof (AnimId)) };
}

static AnimShapeEdit *
choose (AnimShapeEdit *edit, const char *name, int frame)
{
  AnimId id = test_get_shape (edit->doc, name)->id;

  edit->at = (AnimCursor){ frame, anim_doc_find_shape (edit->doc, id).layer->id };
  g_array_append_val (g_array_set_size (edit->chosen, 0), id);
  return edit;
}

static void
set (AnimShapeEdit *edit, const char *shape, int frame, const char *param, AnimValue value)
{
  test_advance (&edit->doc, anim_shape_edit_set_param (choose (edit, shape, frame), param, value, NULL));
}

static AnimSelection *
select_key (AnimDoc *doc, AnimId layer, int param, int frame)
{
  AnimSelection *keys = anim_selection_new ();

  anim_selection_add_frames (keys, anim_doc_get_track (doc, layer, param), frame, frame + 1);
  anim_selection_settle (keys);
  return keys;
}

static void
move_key (AnimDoc **doc, AnimId layer, int param, int frame, int by)
{
  g_autoptr (AnimSelection) keys = select_key (*doc, layer, param, frame);

  test_advance (doc, anim_doc_drag_keys (*doc, keys, by, ANIM_DRAG_MOVE, NULL));
}

static void
set_way (AnimShapeEdit *edit, const char *shape, int param, int frame, const char *name)
{
  g_autoptr (AnimSelection) keys = select_key (edit->doc, test_get_shape (edit->doc, shape)->id, param, frame);
  AnimWay way = test_way (name);

  test_advance (&edit->doc, anim_doc_set_way (edit->doc, keys, &way, NULL));
}

static void
test_keys_and_shapes (void)
{
  g_auto (AnimShapeEdit) edit = begin ("shapes.fmtion");

  move_key (&edit.doc, test_get_shape (edit.doc, "Sun")->id, ANIM_SHAPE_X, 24, 6);
  set_way (&edit, "Cart", ANIM_SHAPE_ROTATION, 0, "back-out");
  set (&edit, "Sun", 0, "fill", (AnimValue){ { 0, 1, 0, 1 } });
  set (&edit, "Bar", 48, "width", (AnimValue){ { 500 } });
  set (&edit, "Wheel", 0, "size", (AnimValue){ { 30, 30 } });
  test_advance (&edit.doc,
                anim_shape_edit_transform (choose (&edit, "Hill", 0), anim_affine_move (0, -15), NULL));
  test_advance (&edit.doc, anim_shape_edit_set_lettering (
                               choose (&edit, "Label", 0),
                               &(AnimLettering){ (char *) "a \"b\" & ü", NULL, ANIM_ALIGN_CENTRE }, NULL));
  assert_saved (edit.doc,
                "hill.y -15\n"
                "label.properties.content 'a \\'b\\' & ü'\n"
                "wheel.properties.radius 15\n"
                "sun-x.keyframes.1.time 1250\n"
                "sun-fill.keyframes.0.value '#00ff00'\n"
                "cart-rotation.keyframes.0.easing 'easeOutBack'\n"
                "bar-width.keyframes.1.value 500\n",
                0);
}

/* The last key's easing governs the way to it, and would govern another once a key follows it. */
static void
test_a_new_key_keeps_the_easings (void)
{
  g_auto (AnimShapeEdit) edit = begin ("fair.fmtion");

  set (&edit, "Kite", 18, "x", (AnimValue){ { 5 } });
  assert_saved (edit.doc,
                "kite-x.keyframes.2.easing 'elastic.out(1.5, 0.4)'\n"
                "kite-x.keyframes.3.easing 'linear'\n"
                "kite-x.keyframes.4 {'time': 1500, 'value': 5}\n",
                0);
}

static void
test_every_easing_comes_back (void)
{
  g_auto (AnimShapeEdit) edit = begin ("graph.fmtion");

  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    {
      set_way (&edit, "Puck", ANIM_SHAPE_X, 0, easing->name);

      g_auto (Saved) saved = save (edit.doc);
      AnimCurve *curve = test_get_shape (saved.doc, "Puck")->params[ANIM_SHAPE_X].curve;

      g_assert_true (saved.notes->len > 0 || (curve->n_keys == 3 && curve->keys[0].head.way.easing == easing));
      for (int frame = 0; frame < 24; frame++)
        assert_point (test_locate_shape (saved.doc, "Puck", anim_doc_time_of (edit.doc, frame)),
                      test_locate_shape (edit.doc, "Puck", anim_doc_time_of (edit.doc, frame)).x,
                      test_locate_shape (edit.doc, "Puck", anim_doc_time_of (edit.doc, frame)).y, 0.5);
    }
}

static void
test_graphs (void)
{
  g_auto (AnimShapeEdit) edit = begin ("graph.fmtion");

  move_key (&edit.doc, test_get_shape (edit.doc, "Puck")->id, ANIM_SHAPE_X, 12, -6);
  set (&edit, "Puck", 0, "y", (AnimValue){ { 20 } });
  assert_saved (edit.doc, "k.params.keyframes.1.time 0.25\ntw.params.from 20\n", 0);
  move_key (&edit.doc, test_get_shape (edit.doc, "Puck")->id, ANIM_SHAPE_Y, 24, -12);
  assert_saved (
      edit.doc,
      "puck-y {'id': 'puck-y', 'objectId': 'puck', 'property': 'y', 'keyframes': [{'time': 0, 'value': 20, 'easing': "
      "'easeInOutCubic'}, {'time': 500, 'value': 150}]}\nk.params.keyframes.1.time 0.25\nwy gone\n",
      1);
}

static void
test_objects_come_and_go (void)
{
  g_auto (AnimShapeEdit) edit = begin ("shapes.fmtion");

  test_advance (&edit.doc, anim_doc_remove_layer (edit.doc, choose (&edit, "Label", 0)->at.layer, NULL));
  test_advance (&edit.doc, anim_shape_edit_delete (choose (&edit, "Hill", 0), NULL));
  test_advance (&edit.doc, anim_shape_edit_duplicate (choose (&edit, "Wheel", 0), NULL));
  choose (&edit, "Sun", 0);
  test_shapes_add (&edit, "<rect id='Door' x='10' y='20' width='30' height='40' fill='#123456'/>");
  assert_saved (
      edit.doc,
      "door {'id': 'door', 'name': 'Door', 'type': 'rectangle', 'x': 10, 'y': 20, 'properties': {'width': 30, 'height': 40, 'fill': '#123456'}}\n"
      "wheel-2 {'id': 'wheel-2', 'name': 'Wheel 2', 'type': 'circle', 'x': 50, 'properties': {'radius': 8, 'fill': '#202020'}}\n"
      "hill gone\nlabel gone\nlabel-opacity gone\ndraw gone\n",
      0);
}

static void
test_trims_forms_and_layers (void)
{
  g_auto (AnimShapeEdit) edit = begin ("fair.fmtion");
  g_autoptr (GArray) spline = anim_spline_new ();

  set (&edit, "Wave", 12, "trim-end", (AnimValue){ { 80 } });
  set (&edit, "Sign", 0, "trim-start", (AnimValue){ { 25 } });
  anim_spline_parse (spline, "M0 0 L9 0 L0 9 Z", NULL);
  test_advance (&edit.doc, anim_shape_edit_set_spline (choose (&edit, "Sign", 8), spline, NULL));
  test_advance (&edit.doc, anim_doc_set_param (
                               edit.doc, (AnimCell){ choose (&edit, "Flag", 0)->at.layer, ANIM_PARAM_OFFSET },
                               (AnimValue){ { 3, 0 } }, FALSE, NULL));
  test_advance (&edit.doc, anim_doc_rename_layer (edit.doc, edit.at.layer, "Banner", NULL));
  assert_saved (
      edit.doc,
      "flag.name 'Banner'\nflag.x 13\n"
      "sign-d.keyframes.1.value 'M0 0L9 0L0 9Z'\n"
      "wave-trim.keyframes.1.end 0.8\n"
      "sign-trim {'id': 'sign-trim', 'target': 'canvas://sign', 'simultaneous': true, 'keyframes': [{'time': 0, 'start': 0.25, 'end': 1, 'offset': 0}]}\n",
      0);
}

static AnimShapeEdit
begin_scene (const char *members)
{
  return (AnimShapeEdit){ test_open_scene (members), .auto_key = ANIM_AUTO_KEY_COPY,
                          g_array_new (FALSE, FALSE, sizeof (AnimId)) };
}

static void
test_text_as_a_path_stays_black (void)
{
  g_auto (AnimShapeEdit) edit =
      begin_scene ("'objects': [{'id': 't', 'type': 'text', 'properties': {'content': 'Hi'}}]");

  test_advance (&edit.doc, anim_shape_edit_make_paths (choose (&edit, "t", 0), NULL));

  g_auto (Saved) saved = save (edit.doc);

  g_assert_nonnull (strstr (saved.changes, "t.properties.fill '#000000'"));
  assert_same_look (edit.doc, saved.doc);
}

static void
test_a_parent_that_is_no_group (void)
{
  g_auto (AnimShapeEdit) edit = begin_scene (
      "'objects': [{'id': 'sky', 'type': 'circle', 'properties': {'radius': 90, 'fill': 'cyan'}},"
      "{'id': 'car', 'type': 'rectangle', 'x': 50, 'y': 60, 'properties': {'width': 40, 'height': 9, 'fill': 'red'}},"
      "{'id': 'tyre', 'parentId': 'car', 'type': 'circle', 'x': 9, 'properties': {'radius': 5, 'fill': 'blue'}}],"
      "'tracks': [{'id': 'drive', 'objectId': 'car', 'property': 'x', 'keyframes': [{'time': 0, 'value': 50},"
      "{'time': 1000, 'value': 150}]}]");
  AnimId car = anim_doc_find_shape (edit.doc, test_get_shape (edit.doc, "tyre")->id).layer->id;
  AnimLayer *holder = anim_layer_get_child (anim_doc_get_shapes_at (edit.doc, (AnimCursor){ 0, car })->root, 0);
  AnimId body = anim_layer_get_child (holder, 0)->id;

  assert_point (test_locate_shape (edit.doc, "tyre", test_ms (500)), 109, 60, 1e-9);
  move_key (&edit.doc, holder->id, ANIM_SHAPE_X, 24, -12);
  test_set (&edit.doc, body, ANIM_SHAPE_WIDTH, 70);
  assert_saved (edit.doc, "car.properties.width 70\ndrive.keyframes.1.time 500\n", 0);
  test_advance (&edit.doc, anim_doc_step_layer (edit.doc, car, -1, NULL));
  assert_saved (edit.doc, "car.properties.width 70\ndrive.keyframes.1.time 500\n", 0);
  test_set (&edit.doc, body, ANIM_SHAPE_ROTATION, 30);

  g_auto (Saved) saved = save (edit.doc);

  g_assert_cmpuint (saved.notes->len, ==, 1);
  assert_same_look (edit.doc, saved.doc);
}

static void
test_an_attachment_that_goes_is_told_of (void)
{
  g_auto (AnimShapeEdit) edit = begin ("rig.fmtion");

  test_advance (&edit.doc, anim_doc_step_layer (edit.doc, choose (&edit, "Lamp", 0)->at.layer, 1, NULL));

  g_auto (Saved) saved = save (edit.doc);

  g_assert_cmpuint (saved.notes->len, ==, 1);
  g_assert_nonnull (strstr (saved.notes->pdata[0], "no longer attached"));
  assert_same_look (edit.doc, saved.doc);
}

static void
test_angles_keep_their_unit (void)
{
  g_auto (AnimShapeEdit) edit =
      begin_scene ("'objects': [{'id': 'a', 'type': 'rectangle', 'rotation': '0.25turn'}]");

  g_assert_cmpfloat (test_get_shape (edit.doc, "a")->params[ANIM_SHAPE_ROTATION].value.v[0], ==, 90);
  set (&edit, "a", 0, "rotation", (AnimValue){ { 180 } });
  assert_saved (edit.doc, "a.rotation '0.5turn'\n", 0);
}

static AnimDoc *
stage (AnimDoc *doc, const char *clip)
{
  AnimLayer *rig = test_get_rig (doc);

  return anim_doc_stage_clip (
      doc, (AnimClipRef){ rig->id, anim_library_find_clip (anim_layer_get_library (rig), clip) },
      (AnimCursor){ 0 }, NULL, NULL);
}

static AnimCell
channel (AnimDoc *staged, const char *node, const char *name, int frame)
{
  AnimId id = ANIM_NODE_ID (
      anim_rig_find_node (anim_layer_get_rig (test_get_rig (anim_doc_get_stage (staged)->shot)), node));

  return (AnimCell){ id, anim_kind_find_param (anim_doc_get_layer (staged, id)->kind, name), frame };
}

static void
test_clips_and_parameters (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("fair.fmtion");
  g_autoptr (AnimDoc) wag = stage (doc, "Wag");

  test_key (&wag, channel (wag, "root", "rotation", 6), (AnimValue){ { 30 } });
  test_key (&wag, channel (wag, "root", "y", 0), (AnimValue){ { -5 } });
  test_key (&wag, channel (wag, "end", "scaleY", 0), (AnimValue){ { 2 } });
  test_advance (&doc, anim_doc_unstage (wag, NULL));

  g_autoptr (AnimDoc) page = stage (doc, "dom");

  test_key (&page, channel (page, ".title", "x", 0), (AnimValue){ { -80 } });
  test_advance (&doc, anim_doc_unstage (page, NULL));

  AnimLayer *parameters = anim_scene_rig_get_parameters (test_get_rig (doc));

  test_set (&doc, parameters->id, anim_kind_find_param (parameters->kind, "calm"), TRUE);
  assert_saved (doc,
                ".dom.0.from.x '-80px'\n"
                "wag.boneTracks.0.rotation.1.value 30\n"
                "wag.boneTracks.0.y [{'time': 0, 'value': -5}]\n"
                "wag.boneTracks.1 {'boneName': 'end', 'scaleY': [{'time': 0, 'value': 2}]}\n"
                "calm.defaultValue true\n",
                2);
}

static void
test_a_page_track_that_outgrows_its_item (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("fair.fmtion");
  g_autoptr (AnimDoc) page = stage (doc, "dom");

  test_key (&page, channel (page, ".title", "x", 3), (AnimValue){ { 25 } });
  test_advance (&doc, anim_doc_unstage (page, NULL));

  g_auto (Saved) saved = save (doc);
  g_autoptr (AnimDoc) again = stage (saved.doc, "dom");
  AnimCell at = channel (again, ".title", "x", 3);

  g_assert_true (g_str_has_prefix (saved.changes, ".dom.0.from.x gone\n.dom.0.to.x gone\n.domGraph {'nodes'"));
  g_assert_nonnull (strstr (saved.changes, "'cssUnit': 'px'"));
  g_assert_cmpfloat (anim_layer_evaluate (anim_doc_get_layer (again, at.layer), at.param, test_ms (250)).v[0],
                     ==, 25);
}

static void
test_settings_and_effects (void)
{
  g_auto (AnimShapeEdit) edit = begin ("fair.fmtion");
  AnimLayer *group = anim_doc_get_parent (edit.doc, test_get_rig (edit.doc)->id);
  AnimId halo = anim_layer_get_child (group, anim_layer_count_children (group) - 1)->id;
  AnimPlace top = anim_doc_place_above (edit.doc, halo);

  test_set (&edit.doc, halo, ANIM_N_COMMON_PARAMS, 9);
  test_advance (&edit.doc,
                anim_doc_add_layer (edit.doc, anim_kind_find ("blur-layer"), FALSE, top, &halo, NULL));
  test_set (&edit.doc, halo, ANIM_N_COMMON_PARAMS, 3);
  set (&edit, "Background", 0, "fill", (AnimValue){ { 0, 0, 0, 1 } });
  test_advance (&edit.doc, anim_doc_with_rate (edit.doc, (AnimRate){ 24, 1 }, NULL));
  assert_saved (
      edit.doc,
      "fair.fps 24\nfair.backgroundColor '#000000'\nhalo.properties.radius 6\n"
      "fair.filters [{'id': 'blur', 'name': 'Blur 1', 'type': 'blur', 'enabled': true, 'properties': {'strength': 1}}]\n",
      0);
}

static void
test_the_shots_own_changes_are_not_written (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("fair.fmtion");
  g_autoptr (AnimWork) work = anim_work_new (doc, (AnimCursor){ 0 }, NULL, ANIM_AUTO_KEY_OFF);
  g_autoptr (AnimDoc) scaled = anim_work_scale_shot (work, &(AnimShotScale){ 700, 400 }, NULL);
  g_autoptr (AnimDoc) cropped = anim_doc_reframe (scaled, (AnimRect){ 30, 20, 500, 300 }, NULL);
  AnimId top = anim_layer_get_child (doc->root, anim_layer_count_children (doc->root) - 1)->id;
  g_autoptr (AnimDoc) painted =
      test_paint (cropped, (AnimCursor){ 0, top }, ANIM_AUTO_KEY_OFF, INK (5), SAMPLES ({ 9, 9, 1 }), NULL);
  g_auto (Saved) saved = save (painted);

  g_assert_cmpstr (saved.changes, ==, "");
  g_assert_cmpuint (saved.notes->len, ==, 1);
  g_assert_nonnull (strstr (saved.notes->pdata[0], "Layer 1"));
}

static AnimDoc *
edit_at_random (AnimShapeEdit *edit, GRand *random)
{
  g_autoptr (GPtrArray) layers = anim_doc_list_scene_layers (edit->doc, test_get_rig (edit->doc)->id);
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();
  double amount = g_rand_double_range (random, 0.5, 1.5);

  for (guint i = 0; i < layers->len; i++)
    anim_layer_list_shapes (layers->pdata[i], shapes);

  AnimLayer *shape = shapes->pdata[g_rand_int_range (random, 0, (int) shapes->len)];
  int frame = g_rand_int_range (random, 0, 12);
  gboolean is_carried = anim_shape_is_carried (shape);

  choose (edit, shape->name, frame);
  switch (g_rand_int_range (random, 0, is_carried ? 3 : 12))
    {
    case 0:
      return anim_shape_edit_transform (edit, anim_affine_move (20 * amount - 20, 10 * amount - 10), NULL);
    case 1:
      return anim_doc_key_param (edit->doc, (AnimCell){ shape->id, ANIM_SHAPE_ROTATION, frame }, NULL);
    case 2:
      return anim_shape_edit_duplicate (edit, NULL);
    case 3:
      return anim_shape_edit_set_param (edit, "rotation", (AnimValue){ { 40 * amount } }, NULL);
    case 4:
      return anim_shape_edit_set_pivot (edit, (AnimPoint){ 5 * amount, 3 }, NULL);
    case 5:
      return anim_shape_edit_set_box (edit, (AnimBox){ { -10, -5 }, { 10 * amount, 12 } }, NULL);
    case 6:
      return anim_shape_edit_make_paths (edit, NULL);
    case 7:
      return anim_shape_edit_group (edit, NULL);
    case 8:
      return anim_doc_step_layer (edit->doc, edit->at.layer, -1, NULL);
    case 9:
      return anim_shape_edit_set_param (edit, "trim-start", (AnimValue){ { 20 * amount } }, NULL);
    case 10:
      return anim_doc_key_param (edit->doc, (AnimCell){ shape->id, ANIM_SHAPE_TRIM_START, frame }, NULL);
    default:
      return anim_shape_edit_set_param (edit, "opacity", (AnimValue){ { 60 * amount } }, NULL);
    }
}

/* A layer stays above the rig, whose meshes the file has below all objects. */
static void
test_random_edits_look_the_same (void)
{
  for (guint32 seed = 0; seed < (g_test_slow () ? 300 : 12); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (AnimShapeEdit) edit = begin ("fair.fmtion");

      g_test_message ("seed %u", seed);
      for (int i = 0; i < 12; i++)
        {
          g_autoptr (AnimDoc) edited = edit_at_random (&edit, random);

          if (edited
              && anim_layer_get_child (anim_doc_get_parent (edited, test_get_rig (edited)->id), 0)
                     == test_get_rig (edited))
            test_advance (&edit.doc, g_steal_pointer (&edited));
        }

      g_auto (Saved) saved = save (edit.doc);

      assert_same_look (edit.doc, saved.doc);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/fmtion/write/keys-and-shapes", test_keys_and_shapes);
  g_test_add_func ("/fmtion/write/a-new-key-keeps-the-easings", test_a_new_key_keeps_the_easings);
  g_test_add_func ("/fmtion/write/every-easing-comes-back", test_every_easing_comes_back);
  g_test_add_func ("/fmtion/write/graphs", test_graphs);
  g_test_add_func ("/fmtion/write/objects-come-and-go", test_objects_come_and_go);
  g_test_add_func ("/fmtion/write/trims-forms-and-layers", test_trims_forms_and_layers);
  g_test_add_func ("/fmtion/write/text-as-a-path-stays-black", test_text_as_a_path_stays_black);
  g_test_add_func ("/fmtion/write/a-parent-that-is-no-group", test_a_parent_that_is_no_group);
  g_test_add_func ("/fmtion/write/an-attachment-that-goes-is-told-of", test_an_attachment_that_goes_is_told_of);
  g_test_add_func ("/fmtion/write/angles-keep-their-unit", test_angles_keep_their_unit);
  g_test_add_func ("/fmtion/write/clips-and-parameters", test_clips_and_parameters);
  g_test_add_func ("/fmtion/write/a-page-track-that-outgrows-its-item",
                   test_a_page_track_that_outgrows_its_item);
  g_test_add_func ("/fmtion/write/settings-and-effects", test_settings_and_effects);
  g_test_add_func ("/fmtion/write/the-shots-own-changes-are-not-written",
                   test_the_shots_own_changes_are_not_written);
  g_test_add_func ("/fmtion/write/random-edits-look-the-same", test_random_edits_look_the_same);
  return g_test_run ();
}
