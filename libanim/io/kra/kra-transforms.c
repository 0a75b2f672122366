/* Reads Krita's transform masks. Krita has pixel centres on whole numbers, and we have them at halves. */
#include "io/kra/kra-transforms.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

#define DEGREES (180 / G_PI)

const KraFreeParam kra_free_params[] = {
  { "transform_pos_x", NULL, ANIM_FREE_PARAM_X, 1, 1 },
  { "transform_pos_y", NULL, ANIM_FREE_PARAM_Y, 1, 1 },
  { "transform_rotation_z", "aZ", ANIM_FREE_PARAM_ROTATION, 1, DEGREES },
  { "transform_scale_x", "scaleX", ANIM_FREE_PARAM_SCALE_X, 100, 100 },
  { "transform_scale_y", "scaleY", ANIM_FREE_PARAM_SCALE_Y, 100, 100 },
  { "transform_shear_x", "shearX", ANIM_FREE_PARAM_SHEAR_X, 100, 100 },
  { "transform_shear_y", "shearY", ANIM_FREE_PARAM_SHEAR_Y, 100, 100 },
  { "transform_rotation_x", "aX", ANIM_FREE_PARAM_TILT_X, 1, DEGREES },
  { "transform_rotation_y", "aY", ANIM_FREE_PARAM_TILT_Y, 1, DEGREES },
};

const int kra_deform_modes[] = { [ANIM_DEFORM_WARP] = 1,
                                 [ANIM_DEFORM_CAGE] = 2,
                                 [ANIM_DEFORM_LIQUIFY] = 3,
                                 [ANIM_DEFORM_PERSPECTIVE] = 4,
                                 [ANIM_DEFORM_MESH] = 5 };

const char *const kra_mesh_points[] = { "node", "left-control", "right-control", "top-control",
                                        "bottom-control" };

static AnimPoint
read_point (const xmlNode *node, GError **error)
{
  return (AnimPoint){ anim_xml_number (node, "x", 0, error), anim_xml_number (node, "y", 0, error) };
}

/* Since 5.3, an animated mask scales about its centre of rotation too, and moves by parts of a pixel. */
static gboolean
has_one_pivot (const xmlNode *node)
{
  return g_ascii_strtod (anim_xml_text (xmlDocGetRootElement (node->doc), "kritaVersion", "5"), NULL) > 5.25;
}

static AnimLayerDraft *
new_mask (KraReader *reader, const xmlNode *node, const AnimKind *kind, GError **error)
{
  AnimLayerDraft *mask = kra_new_layer (reader, node, kind, error);

  anim_layer_draft_set_number (mask, ANIM_PARAM_OPACITY, 100);
  anim_layer_draft_set_number (mask, ANIM_TRANSFORM_PARAM_SAMPLING,
                               has_one_pivot (node) ? ANIM_MASK_SAMPLING_LINEAR : ANIM_MASK_SAMPLING_KRITA);
  return mask;
}

/* All but the position, and no keys. */
static void
read_pose (const xmlNode *free, AnimLayerDraft *mask, GError **error)
{
  for (const KraFreeParam *own = kra_free_params; own < kra_free_params + KRA_N_FREE_PARAMS; own++)
    if (own->element && anim_xml_child (free, own->element))
      anim_layer_draft_set_number (mask, own->param,
                                   kra_read_value (free, own->element, 0, error) * own->element_scale);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_DISTANCE,
                               anim_xml_number (anim_xml_child (free, "cameraPos"), "z", 1024, error));
}

static AnimLayerDraft *
read_free (KraReader *reader, const xmlNode *node, const xmlNode *data, GError **error)
{
  const xmlNode *free = anim_xml_child (data, "free_transform");
  AnimLayerDraft *mask = new_mask (reader, node, &anim_kind_free_mask, error);
  AnimPoint from = read_point (anim_xml_child (free, "originalCenter"), error);
  AnimPoint to = read_point (anim_xml_child (free, "transformedCenter"), error);
  AnimPoint centre = read_point (anim_xml_child (free, "rotationCenterOffset"), error);
  KraChannel channels[KRA_N_FREE_PARAMS + 1] = { 0 };

  for (int i = 0; i < KRA_N_FREE_PARAMS; i++)
    channels[i] = (KraChannel){ kra_free_params[i].channel, kra_free_params[i].param,
                                reader->krita_major < 5 ? kra_free_params[i].element_scale
                                                        : kra_free_params[i].channel_scale };
  read_pose (free, mask, error);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_X, to.x);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_Y, to.y);
  if (!*error)
    kra_read_channels (reader, node, mask, NULL, channels, error);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_X, (AnimValue){ { 1 } }, (AnimValue){ { -from.x } });
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_Y, (AnimValue){ { 1 } }, (AnimValue){ { -from.y } });
  if (anim_layer_has_keys (mask) && has_one_pivot (node))
    from = (AnimPoint){ from.x + centre.x, from.y + centre.y };
  else if (anim_layer_has_keys (mask))
    anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_TURN_CENTRE, (AnimValue){ { centre.x, centre.y } });
  anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_PIVOT, (AnimValue){ { from.x + 0.5, from.y + 0.5 } });
  return mask;
}

/* Krita's matrix acts on rows. */
static AnimMatrix
read_matrix (const xmlNode *node, GError **error)
{
  AnimMatrix matrix;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      matrix.m[row][column] = anim_xml_number (
          node, (char[]){ 'm', (char) ('1' + column), (char) ('1' + row), '\0' }, row == column, error);
  return matrix;
}

/* Any four corners give the same map, so they are those of a square that lies well in front of the viewer. */
static AnimDeformation *
read_corners (KraReader *reader, const xmlNode *data, GError **error)
{
  const xmlNode *free = anim_xml_child (data, "free_transform");
  AnimPoint from = read_point (anim_xml_child (free, "originalCenter"), error);
  AnimPoint to = read_point (anim_xml_child (free, "transformedCenter"), error);
  AnimPoint shear = { kra_read_value (free, "shearX", 0, error), kra_read_value (free, "shearY", 0, error) };
  AnimMatrix matrix =
      anim_matrix_then (anim_matrix_then (anim_matrix_scale (kra_read_value (free, "scaleX", 1, error),
                                                             kra_read_value (free, "scaleY", 1, error)),
                                          anim_matrix_shear (shear.x, shear.y)),
                        read_matrix (anim_xml_child (free, "flattenedPerspectiveTransform"), error));
  double slope = fabs (matrix.m[2][0]) + fabs (matrix.m[2][1]);
  double half = fmin (MIN (reader->doc->width, reader->doc->height) / 4.0, fabs (matrix.m[2][2]) / slope / 2);
  AnimDeformationDraft *corners = anim_deformation_draft_new (ANIM_DEFORM_PERSPECTIVE, 4, NULL);

  for (int i = 0; i < 4; i++)
    {
      AnimPoint corner = { i == 1 || i == 2 ? half : -half, i > 1 ? half : -half };
      AnimMatrix facing = matrix;
      AnimPoint place = { 0 };

      for (int term = 0; term < 9 && matrix.m[2][2] < 0; term++)
        facing.m[term / 3][term % 3] *= -1;
      anim_matrix_map (&facing, corner, &place);
      corners->from[i] = (AnimPoint){ from.x + corner.x + 0.5, from.y + corner.y + 0.5 };
      corners->to[i] = (AnimPoint){ to.x + place.x + 0.5, to.y + place.y + 0.5 };
    }
  return anim_deformation_draft_freeze (corners);
}

static AnimPoint
read_place (const xmlNode *node, GError **error)
{
  AnimPoint point = read_point (node, error);

  return (AnimPoint){ point.x + 0.5, point.y + 0.5 };
}

static GArray *
read_places (const xmlNode *array, GError **error)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (AnimPoint));

  for (xmlNode *item = xmlFirstElementChild ((xmlNode *) array); item; item = xmlNextElementSibling (item))
    g_array_append_vals (places, (AnimPoint[]){ read_place (item, error) }, 1);
  return places;
}

static gboolean
check_count (gint64 count, gint64 expected, GError **error)
{
  if (!*error && count != expected)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its lists of points do not match"));
  return !*error;
}

/* NULL, with no error, for a mask whose points were never placed. */
static AnimDeformation *
read_pins (const xmlNode *warp, AnimDeformType type, GError **error)
{
  g_autoptr (GArray) from = read_places (anim_xml_child (warp, "originalPoints"), error);
  g_autoptr (GArray) to = read_places (anim_xml_child (warp, "transformedPoints"), error);

  if (!check_count (to->len, from->len, error) || from->len < (type == ANIM_DEFORM_CAGE ? 3 : 1))
    return NULL;

  AnimDeformationDraft *pins = anim_deformation_draft_new (type, (int) from->len, error);

  if (!pins)
    return NULL;
  memcpy (pins->from, from->data, from->len * sizeof *pins->from);
  memcpy (pins->to, to->data, to->len * sizeof *pins->to);
  return anim_deformation_draft_freeze (pins);
}

static AnimDeformation *
read_liquify (const xmlNode *points, GError **error)
{
  g_autoptr (GArray) from = read_places (anim_xml_child (points, "originalPoints"), error);
  g_autoptr (GArray) to = read_places (anim_xml_child (points, "transformedPoints"), error);
  int columns = anim_xml_int (anim_xml_child (points, "gridSize"), "w", 0, 0, G_MAXINT, error);
  int rows = anim_xml_int (anim_xml_child (points, "gridSize"), "h", 0, 0, G_MAXINT, error);

  if (!check_count (from->len, (gint64) columns * rows, error) || !check_count (to->len, from->len, error)
      || MIN (columns, rows) < 2)
    return NULL;

  g_autofree double *across = g_new (double, columns);
  g_autofree double *down = g_new (double, rows);

  for (int i = 0; i < columns; i++)
    across[i] = g_array_index (from, AnimPoint, i).x;
  for (int i = 0; i < rows; i++)
    down[i] = g_array_index (from, AnimPoint, (gsize) i * columns).y;

  AnimDeformationDraft *grid =
      anim_deformation_draft_new_grid (ANIM_DEFORM_LIQUIFY, across, columns, down, rows, error);

  if (!grid)
    return NULL;
  memcpy (grid->to, to->data, to->len * sizeof *grid->to);
  return anim_deformation_draft_freeze (grid);
}

static GArray *
read_lines (const xmlNode *array, double start, double length, GError **error)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (double));

  for (xmlNode *item = xmlFirstElementChild ((xmlNode *) array); item; item = xmlNextElementSibling (item))
    g_array_append_vals (lines, &(double){ start + length * anim_xml_number (item, "value", 0, error) }, 1);
  return lines;
}

static AnimDeformation *
read_mesh (const xmlNode *mesh, GError **error)
{
  const xmlNode *box = anim_xml_child (mesh, "srcRect");
  AnimPoint corner = read_place (box, error);
  g_autoptr (GArray) across =
      read_lines (anim_xml_child (mesh, "columns"), corner.x, anim_xml_number (box, "w", 0, error), error);
  g_autoptr (GArray) down =
      read_lines (anim_xml_child (mesh, "rows"), corner.y, anim_xml_number (box, "h", 0, error), error);
  xmlNode *nodes = anim_xml_child (mesh, "nodes");

  if (!check_count ((gint64) xmlChildElementCount (nodes), (gint64) across->len * down->len, error)
      || across->len == 0)
    return NULL;

  AnimDeformationDraft *grid =
      anim_deformation_draft_new_grid (ANIM_DEFORM_MESH, (double *) across->data, (int) across->len,
                                       (double *) down->data, (int) down->len, error);
  int index = 0;

  for (xmlNode *item = xmlFirstElementChild (nodes); grid && item;
       item = xmlNextElementSibling (item), index += ANIM_MESH_STRIDE)
    for (int i = 0; i < ANIM_MESH_STRIDE; i++)
      {
        /* A handle on the outer edge that points outwards means nothing, and stays on its node. */
        gboolean unused =
            grid->from[index + i].x == grid->from[index].x && grid->from[index + i].y == grid->from[index].y;

        grid->to[index + i] =
            read_place (anim_xml_child (item, kra_mesh_points[unused ? ANIM_MESH_NODE : i]), error);
      }
  return grid ? anim_deformation_draft_freeze (grid) : NULL;
}

static AnimDeformation *
read_deformation (KraReader *reader, const xmlNode *data, AnimLayerDraft *mask, GError **error)
{
  AnimDeformType type = anim_deform_mask_get_type (mask);
  const xmlNode *warp = anim_xml_child (data, "warp_transform");

  if (anim_deform_type_is_grid (type))
    anim_layer_draft_set_number (mask, ANIM_GRID_PARAM_CROPS, TRUE);
  if (type == ANIM_DEFORM_WARP)
    {
      anim_layer_draft_set_number (mask, ANIM_WARP_PARAM_RIGIDITY,
                                   kra_read_value (warp, "warpType", ANIM_RIGIDITY_RIGID, error));
      anim_layer_draft_set_number (mask, ANIM_WARP_PARAM_FALLOFF, kra_read_value (warp, "alpha", 1, error));
    }
  if (type == ANIM_DEFORM_PERSPECTIVE)
    return read_corners (reader, data, error);
  if (type == ANIM_DEFORM_MESH)
    return read_mesh (anim_xml_child (anim_xml_child (data, "mesh_transform"), "mesh"), error);
  if (type == ANIM_DEFORM_LIQUIFY)
    return read_liquify (anim_xml_child (anim_xml_child (data, "liquify_transform"), "liquify_points"), error);
  return read_pins (warp, type, error);
}

static AnimLayerDraft *
read_deform_mask (KraReader *reader, const xmlNode *node, const xmlNode *data, AnimDeformType type,
                  GError **error)
{
  AnimLayerDraft *mask = new_mask (reader, node, &anim_kinds_of_deform_mask[type], error);
  g_autoptr (AnimDeformation) deformation = *error ? NULL : read_deformation (reader, data, mask, error);

  anim_deform_mask_draft_start (mask, reader->doc, deformation);
  if (!*error)
    kra_read_keys (reader, node, mask, NULL, error);
  return mask;
}

AnimLayerDraft *
kra_read_transform_mask (KraReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *entry = kra_layer_entry (reader, anim_xml_text (node, "filename", ""), ".transformconfig");
  g_autoptr (xmlDoc) xml = anim_xml_read (reader->zip, entry, error);
  const xmlNode *data = xml ? anim_xml_child (xmlDocGetRootElement (xml), "data") : NULL;
  int mode = anim_xml_int (data, "mode", KRA_MODE_FREE, G_MININT, G_MAXINT, error);

  if (*error)
    return NULL;
  if (mode == KRA_MODE_FREE)
    return read_free (reader, node, data, error);
  for (AnimDeformType type = 0; type < ANIM_N_DEFORM_TYPES; type++)
    if (mode == kra_deform_modes[type])
      return read_deform_mask (reader, node, data, type, error);
  return kra_leave_out (reader, node, _ ("its type of transform is not supported"));
}
