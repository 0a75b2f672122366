/* The deformations of transform masks. */
#include "doc/transform-masks.h"
#include "io/native/native.h"

static void
read_points (const xmlNode *node, const char *attribute, AnimPoint *out_points, int count, GError **error)
{
  if (!anim_xml_text (node, attribute, NULL))
    anim_xml_reject (node, attribute, error);
  anim_xml_numbers (node, attribute, (double *) out_points, 2 * count, error);
}

static AnimContent *
finish (AnimDeformationDraft *draft)
{
  g_autoptr (AnimDeformation) deformation = draft ? anim_deformation_draft_freeze (draft) : NULL;

  return deformation ? anim_content_new_for_deformation (deformation) : NULL;
}

static AnimDeformType
type_of (const xmlNode *node)
{
  AnimDeformType type = 0;

  while (!anim_xml_is (node, anim_deform_content_types[type].name))
    type++;
  return type;
}

static AnimContent *
read_pins (NativeReader *reader, const xmlNode *node, GError **error)
{
  int count = anim_xml_int (node, "points", 0, 0, G_MAXINT, error);
  AnimDeformationDraft *pins = *error ? NULL : anim_deformation_draft_new (type_of (node), count, error);

  if (pins)
    {
      read_points (node, "from", pins->from, count, error);
      read_points (node, "to", pins->to, count, error);
    }
  return finish (pins);
}

static void
write_pins (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  AnimDeformation *pins = anim_content_get_deformation (content);

  anim_xml_set_number (node, "points", pins->n_points);
  anim_xml_set_numbers (node, "from", (const double *) pins->from, 2 * pins->n_points);
  anim_xml_set_numbers (node, "to", (const double *) pins->to, 2 * pins->n_points);
}

static AnimContent *
read_grid (NativeReader *reader, const xmlNode *node, GError **error)
{
  int columns = anim_xml_int (node, "columns", 0, 0, ANIM_MAX_LIQUIFY_LINES, error);
  int rows = anim_xml_int (node, "rows", 0, 0, ANIM_MAX_LIQUIFY_LINES, error);
  double across[ANIM_MAX_LIQUIFY_LINES] = { 0 };
  double down[ANIM_MAX_LIQUIFY_LINES] = { 0 };

  if (xmlChildElementCount ((xmlNode *) node) != (gulong) rows)
    anim_xml_reject (node, "rows", error);
  if (*error)
    return NULL;
  anim_xml_numbers (node, "across", across, columns, error);
  anim_xml_numbers (node, "down", down, rows, error);

  AnimDeformationDraft *grid =
      *error ? NULL : anim_deformation_draft_new_grid (type_of (node), across, columns, down, rows, error);
  xmlNode *row = xmlFirstElementChild ((xmlNode *) node);

  for (int i = 0; grid && i < rows; i++, row = xmlNextElementSibling (row))
    read_points (row, "to", grid->to + anim_deformation_get_node (grid, 0, i), grid->n_points / rows, error);
  return finish (grid);
}

static void
write_grid (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  AnimDeformation *grid = anim_content_get_deformation (content);
  g_autoptr (GArray) across = anim_deformation_list_lines (grid, FALSE);
  g_autoptr (GArray) down = anim_deformation_list_lines (grid, TRUE);

  anim_xml_set_number (node, "columns", grid->columns);
  anim_xml_set_number (node, "rows", grid->rows);
  anim_xml_set_numbers (node, "across", (const double *) across->data, grid->columns);
  anim_xml_set_numbers (node, "down", (const double *) down->data, grid->rows);
  for (int i = 0; i < grid->rows; i++)
    anim_xml_set_numbers (anim_xml_add (node, "row"), "to",
                          (const double *) (grid->to + anim_deformation_get_node (grid, 0, i)),
                          2 * (grid->n_points / grid->rows));
}

const NativeContent native_deformations[] = {
  [ANIM_DEFORM_PERSPECTIVE] = { &anim_deform_content_types[ANIM_DEFORM_PERSPECTIVE], read_pins, write_pins },
  [ANIM_DEFORM_WARP] = { &anim_deform_content_types[ANIM_DEFORM_WARP], read_pins, write_pins },
  [ANIM_DEFORM_CAGE] = { &anim_deform_content_types[ANIM_DEFORM_CAGE], read_pins, write_pins },
  [ANIM_DEFORM_MESH] = { &anim_deform_content_types[ANIM_DEFORM_MESH], read_grid, write_grid },
  [ANIM_DEFORM_LIQUIFY] = { &anim_deform_content_types[ANIM_DEFORM_LIQUIFY], read_grid, write_grid },
};
