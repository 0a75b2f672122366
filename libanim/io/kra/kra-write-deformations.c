/* Writes perspective, warp, cage, mesh and liquify masks. Krita has no keys for any of them, and leaves a layer
 * with one of the last four out of the animations that it exports. */
#include "effect/effect.h"
#include "io/kra/kra-transforms.h"
#include "pixel/surface-tools.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

/* In pixels: between the lines of Krita's grids. */
#define PRECISION 8

static gboolean
is_still (const KraWriter *writer, AnimLayer *mask)
{
  AnimDrawing *first = anim_sheet_get_drawing_at (mask->sheet, ANIM_TIME_ZERO);

  for (int frame = 0; frame < writer->n_frames; frame++)
    {
      AnimDrawingFade fade = anim_layer_get_drawings_at (mask, anim_doc_time_of (writer->doc, frame));

      if (fade.from != first || fade.to != first)
        return FALSE;
    }
  return anim_deform_mask_get_type (mask) != ANIM_DEFORM_WARP || !mask->params[ANIM_WARP_PARAM_FALLOFF].curve;
}

static gboolean
has_any_keys (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    if (anim_layer_has_keys (layers->pdata[i]) || kra_layer_moves (layers->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Around all that reaches the mask on the first frame. */
static AnimRect
find_input (KraWriter *writer, AnimLayer *mask)
{
  g_autoptr (AnimLayerDraft) owner = anim_layer_draft_new_from (anim_doc_get_parent (writer->doc, mask->id));
  g_autoptr (AnimFlattener) flattener = anim_flattener_new ();
  int index = 0;
  int x = 0;
  int y = 0;

  while (anim_layer_get_child (owner, index)->id != mask->id)
    index++;
  g_ptr_array_set_size (owner->children, index);

  g_autoptr (AnimPlan) plan = anim_plan_new_of_picture (writer->doc, owner, 0);
  g_autoptr (AnimSurface) picture =
      writer->error ? NULL : anim_flattener_run (flattener, plan, &x, &y, &writer->error);

  return picture ? anim_rect_shift (anim_surface_find_bounds (picture, ANIM_WHOLE_PLANE), x, y)
                 : (AnimRect){ 0 };
}

static gboolean
holds_its_input (KraWriter *writer, AnimLayer *mask)
{
  g_autoptr (AnimDeformation) mesh = anim_deform_mask_dup_shape (writer->doc, mask, ANIM_TIME_ZERO);
  AnimRect box = anim_rect_around (mesh->from, (guint) mesh->n_points);

  return anim_rect_count (anim_rect_unite (box, find_input (writer, mask))) == anim_rect_count (box);
}

static const char *
find_obstacle (KraWriter *writer, AnimLayer *mask)
{
  AnimDeformType type = anim_deform_mask_get_type (mask);
  AnimDeformOptions options = anim_deform_mask_get_options (mask, ANIM_TIME_ZERO);

  if (!is_still (writer, mask))
    return _ ("Krita has keys only for free transforms");
  if (options.aspect != 1)
    return _ ("Krita cannot follow a transform that was stretched with the shot");
  if (type == ANIM_DEFORM_PERSPECTIVE)
    return kra_find_matrix_obstacle (writer, mask);
  if (writer->hiding || anim_layer_is_hidden (mask))
    return NULL;
  if (has_any_keys (writer->doc))
    return _ ("Krita leaves a layer with such a mask out of the animations that it exports");
  if (anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING) == ANIM_MASK_SAMPLING_NEAREST)
    return _ ("Krita bends pictures without nearest-pixel sampling");
  if (type == ANIM_DEFORM_MESH && !options.crops && !holds_its_input (writer, mask))
    return _ ("Krita shows nothing that lies outside a mesh");
  return kra_find_matrix_obstacle (writer, mask);
}

static void
write_perspective (KraWriter *writer, KraNode *node, AnimLayer *mask, AnimDeformation *corners)
{
  AnimPoint from = anim_point_between (corners->from[0], corners->from[2], 0.5);
  AnimMatrix matrix = anim_perspective_get_matrix (corners);
  KraPose pose = kra_pose_at_rest (kra_place_point (node, from));
  double depth = matrix.m[2][0] * from.x + matrix.m[2][1] * from.y + matrix.m[2][2];
  AnimPoint to = from;

  anim_matrix_map (&matrix, from, &to);
  pose.to = kra_place_point (node, to);
  pose.filter = kra_get_filter_id (mask);
  pose.perspective = anim_matrix_then (anim_matrix_then (anim_matrix_move (from.x, from.y), matrix),
                                       anim_matrix_move (-to.x, -to.y));
  for (int i = 0; depth > 0 && i < 9; i++)
    pose.perspective.m[i / 3][i % 3] /= depth;
  kra_write_pose (writer, node, kra_deform_modes[corners->type], FALSE, &pose);
}

static xmlNode *
add_typed (xmlNode *parent, const char *name, const char *type)
{
  xmlNode *element = anim_xml_add (parent, name);

  anim_xml_set_text (element, "type", type);
  return element;
}

static void
add_places (const KraNode *node, xmlNode *parent, const char *name, const AnimPoint *points, int count)
{
  xmlNode *array = add_typed (parent, name, "array");

  for (int i = 0; i < count; i++)
    {
      g_autofree char *item = g_strdup_printf ("item_%d", i);

      kra_add_point (array, item, kra_place_point (node, points[i]));
    }
}

static void
set_size (xmlNode *element, double width, double height)
{
  anim_xml_set_number (element, "w", width);
  anim_xml_set_number (element, "h", height);
}

static void
add_pins (const KraNode *node, xmlNode *parent, AnimDeformation *pins, AnimDeformOptions options)
{
  kra_add_value (parent, "defaultPoints", FALSE);
  add_places (node, parent, "originalPoints", pins->from, pins->n_points);
  add_places (node, parent, "transformedPoints", pins->to, pins->n_points);
  kra_add_value (parent, "warpType", pins->type == ANIM_DEFORM_WARP ? options.rigidity : ANIM_RIGIDITY_RIGID);
  kra_add_value (parent, "alpha", options.falloff);
  if (pins->type == ANIM_DEFORM_CAGE)
    {
      kra_add_value (parent, "pixelPrecision", PRECISION);
      kra_add_value (parent, "previewPixelPrecision", 2 * PRECISION);
    }
}

/* Krita 5.1 shows nothing unless the box is on whole numbers, so the mesh moves there with all its shifts. */
static void
add_mesh (const KraNode *node, xmlNode *parent, AnimDeformation *mesh)
{
  xmlNode *element = add_typed (parent, "mesh", "transform-mesh");
  AnimPoint low;
  AnimPoint high;

  anim_deformation_get_box (mesh, &low, &high);
  set_size (add_typed (element, "size", "size"), mesh->columns, mesh->rows);

  AnimPoint size = { MAX (round (high.x - low.x), 1), MAX (round (high.y - low.y), 1) };
  AnimPoint exact = kra_place_point (node, low);
  AnimPoint corner = { anim_nearest (exact.x), anim_nearest (exact.y) };
  xmlNode *box = kra_add_point (element, "srcRect", corner);

  anim_xml_set_text (box, "type", "rectf");
  set_size (box, size.x, size.y);
  for (int down = 0; down < 2; down++)
    {
      xmlNode *lines = add_typed (element, down ? "rows" : "columns", "array");
      double start = down ? low.y : low.x;
      double end = down ? high.y : high.x;

      for (int i = 0; i < (down ? mesh->rows : mesh->columns); i++)
        {
          g_autofree char *item = g_strdup_printf ("item_%d", i);

          kra_add_value (lines, item, (anim_deformation_get_line (mesh, down, i) - start) / (end - start));
        }
    }

  xmlNode *nodes = add_typed (element, "nodes", "array");

  for (int i = 0; i < mesh->n_points; i += ANIM_MESH_STRIDE)
    {
      g_autofree char *name = g_strdup_printf ("item_%d", i / ANIM_MESH_STRIDE);
      xmlNode *item = add_typed (nodes, name, "mesh-node");

      for (int point = 0; point < ANIM_MESH_STRIDE; point++)
        {
          AnimPoint from = mesh->from[i + point];
          AnimPoint to = mesh->to[i + point];

          kra_add_point (
              item, kra_mesh_points[point],
              (AnimPoint){ corner.x + (from.x - low.x) * size.x / (high.x - low.x) + to.x - from.x,
                           corner.y + (from.y - low.y) * size.y / (high.y - low.y) + to.y - from.y });
        }
    }
}

/* Krita's grid has lines on its first and last pixels, and on every multiple of its precision between. */
static GArray *
list_krita_lines (int first, int count)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (int));
  int last = first + count - 1;

  for (int line = first; line < last; line = (anim_floor_div (line, PRECISION) + 1) * PRECISION)
    g_array_append_val (lines, line);
  return g_array_append_val (lines, last);
}

/* area is on the mask's plane. */
static void
add_liquify (const KraNode *node, xmlNode *parent, const AnimMapping *mapping, AnimRect area)
{
  static const struct
  {
    const char *name;
    double value;
  } brush[] = { { "mode", 0 },
                { "size", 60 },
                { "amount", 0.05 },
                { "spacing", 0.2 },
                { "sizeHasPressure", 0 },
                { "amountHasPressure", 0 },
                { "reverseDirection", 0 },
                { "useWashMode", 0 },
                { "flow", 0.2 } };
  xmlNode *properties = anim_xml_add (parent, "liquify_properties");
  xmlNode *element = anim_xml_add (parent, "liquify_points");
  AnimRect bounds = { area.x + (int) node->origin.x, area.y + (int) node->origin.y,
                      MAX (area.width, 3 * PRECISION), MAX (area.height, 3 * PRECISION) };
  g_autoptr (GArray) across = list_krita_lines (bounds.x, bounds.width);
  g_autoptr (GArray) down = list_krita_lines (bounds.y, bounds.height);
  guint count = across->len * down->len;
  g_autofree AnimPoint *from = g_new (AnimPoint, count);
  g_autofree AnimPoint *to = g_new (AnimPoint, count);
  xmlNode *box = kra_add_point (element, "srcBounds", (AnimPoint){ bounds.x, bounds.y });

  for (gsize i = 0; i < G_N_ELEMENTS (brush); i++)
    kra_add_value (properties, brush[i].name, brush[i].value);
  for (guint i = 0; i < count; i++)
    {
      int row = g_array_index (down, int, i / across->len);

      from[i] = (AnimPoint){ g_array_index (across, int, i % across->len) + 0.5 - node->origin.x,
                             row + 0.5 - node->origin.y };
      anim_mapping_map (mapping, from[i], &to[i]);
    }
  anim_xml_set_text (box, "type", "rect");
  set_size (box, bounds.width, bounds.height);
  add_places (node, element, "originalPoints", from, (int) count);
  add_places (node, element, "transformedPoints", to, (int) count);
  kra_add_value (element, "pixelPrecision", PRECISION);
  set_size (add_typed (element, "gridSize", "size"), across->len, down->len);
}

/* Krita crops to the grid, so unless we do too it has to cover the picture. */
static AnimRect
find_liquified (KraWriter *writer, AnimLayer *mask, AnimDeformation *grid)
{
  AnimRect area = anim_rect_around (grid->from, (guint) grid->n_points);
  AnimRect canvas = { 0, 0, writer->doc->width, writer->doc->height };

  if (anim_layer_get_setting (mask, ANIM_GRID_PARAM_CROPS))
    return area;
  return anim_rect_unite (
      area, anim_rect_intersect (anim_rect_unite (canvas, anim_rect_grow (find_input (writer, mask), 1)),
                                 anim_rect_grow (canvas, MAX (canvas.width, canvas.height) / 2)));
}

static void
write_deformation (KraWriter *writer, KraNode *node, AnimLayer *mask)
{
  static const char *const elements[] = { [ANIM_DEFORM_WARP] = "warp_transform",
                                          [ANIM_DEFORM_CAGE] = "warp_transform",
                                          [ANIM_DEFORM_MESH] = "mesh_transform",
                                          [ANIM_DEFORM_LIQUIFY] = "liquify_transform" };
  g_autoptr (AnimDeformation) shape = anim_deform_mask_dup_shape (writer->doc, mask, ANIM_TIME_ZERO);

  if (shape->type == ANIM_DEFORM_PERSPECTIVE)
    {
      write_perspective (writer, node, mask, shape);
      return;
    }

  g_auto (AnimMapping) mapping = anim_transform_mask_get_mapping (mask, ANIM_TIME_ZERO, 1);
  g_autoptr (xmlDoc) xml = kra_xml_new ("transform_params");
  xmlNode *element = kra_start_transform (xml, kra_deform_modes[shape->type], FALSE, elements[shape->type]);

  if (shape->type == ANIM_DEFORM_LIQUIFY)
    add_liquify (node, element, &mapping, find_liquified (writer, mask, shape));
  else if (shape->type == ANIM_DEFORM_MESH)
    add_mesh (node, element, shape);
  else
    add_pins (node, element, shape, mapping.options);
  kra_add_xml_entry (writer, node, ".transformconfig", xml);
}

const KraKindWriter kra_write_deform_mask = { .nodetype = "transformmask",
                                              .find_obstacle = find_obstacle,
                                              .write = write_deformation };
