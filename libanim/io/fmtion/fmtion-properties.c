/* The file's objects and their properties, as shapes and their parameters. */
#include "io/fmtion/fmtion-private.h"

#define BIT(type) (1U << (type))
#define ALL (BIT (FMTION_N_TYPES) - 1)
#define PAINTED (ALL & ~BIT (FMTION_GROUP))
#define BOXES (BIT (FMTION_ELLIPSE) | BIT (FMTION_RECTANGLE) | BIT (FMTION_IMAGE))

/* In ems, from the top of a line that is 1.2 high. The usual fonts are within 0.01 of it. */
#define BASELINE 0.946

const char *const fmtion_type_names[] = { "circle", "ellipse", "rectangle", "path",
                                          "image",  "text",    "group",     NULL };
const char *const fmtion_trim_members[] = { "start", "end", "offset", NULL };

const FmtionProperty fmtion_properties[] = {
  { "x", ALL, FMTION_NUMBERS, ANIM_SHAPE_X, 1, 0, TRUE },
  { "y", ALL, FMTION_NUMBERS, ANIM_SHAPE_Y, 1, 0, TRUE },
  { "scaleX", ALL, FMTION_NUMBERS, ANIM_SHAPE_SCALE_X, 100, 1, TRUE },
  { "scaleY", ALL, FMTION_NUMBERS, ANIM_SHAPE_SCALE_Y, 100, 1, TRUE },
  { "rotation", ALL, FMTION_NUMBERS, ANIM_SHAPE_ROTATION, 1, 0, TRUE },
  { "opacity", ALL, FMTION_NUMBERS, ANIM_PARAM_OPACITY, 100, 1, TRUE },
  { "radius", BIT (FMTION_CIRCLE), FMTION_NUMBERS, ANIM_SHAPE_SIZE, 2 },
  { "width", BOXES, FMTION_NUMBERS, ANIM_SHAPE_WIDTH, 1 },
  { "height", BOXES, FMTION_NUMBERS, ANIM_SHAPE_HEIGHT, 1 },
  { "cornerRadius", BIT (FMTION_RECTANGLE), FMTION_NUMBERS, ANIM_SHAPE_CORNER, 1 },
  { "fontSize", BIT (FMTION_TEXT), FMTION_NUMBERS, ANIM_SHAPE_SIZE, 1, 16 },
  { "fill", PAINTED, FMTION_COLOURS, ANIM_SHAPE_FILL, 1 },
  { "stroke", PAINTED, FMTION_COLOURS, ANIM_SHAPE_STROKE, 1 },
  { "strokeWidth", PAINTED, FMTION_NUMBERS, ANIM_SHAPE_STROKE_WIDTH, 1, 1 },
  [FMTION_WORD_PATH] = { "d", BIT (FMTION_PATH), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
  [FMTION_WORD_SOURCE] = { "src", BIT (FMTION_IMAGE), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
  [FMTION_WORD_CONTENT] = { "content", BIT (FMTION_TEXT), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
  [FMTION_WORD_FAMILY] = { "fontFamily", BIT (FMTION_TEXT), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
  [FMTION_WORD_WEIGHT] = { "fontWeight", BIT (FMTION_TEXT), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
  [FMTION_WORD_ALIGN] = { "textAlign", BIT (FMTION_TEXT), FMTION_WORDS, ANIM_SHAPE_FORM, 1 },
};

static const AnimKind *const kinds[] = { &anim_kind_ellipse,    &anim_kind_ellipse, &anim_kind_rectangle,
                                         &anim_kind_path,       &anim_kind_image,   &anim_kind_text,
                                         &anim_kind_shape_group };

int
fmtion_find_property (FmtionType type, const char *name)
{
  name += g_str_has_prefix (name, "properties.") ? strlen ("properties.") : 0;
  for (int i = 0; i < FMTION_N_PROPERTIES; i++)
    if (fmtion_properties[i].types & BIT (type) && g_str_equal (fmtion_properties[i].name, name))
      return i;
  return -1;
}

/* A node of a graph has its paints beside its properties. */
FmtionPlace
fmtion_locate_property (const AnimLiteral *fields, const FmtionProperty *property)
{
  const AnimLiteral *table = anim_literal_get (fields, "properties");
  const AnimLiteral *beside = anim_literal_get (fields, property->name);

  if (property->is_common || (beside && !anim_literal_get (table, property->name)))
    return (FmtionPlace){ fields, beside };
  return (FmtionPlace){ anim_literal_is (table, ANIM_LITERAL_TABLE) ? table : NULL,
                        anim_literal_get (table, property->name) };
}

const AnimKind *
fmtion_get_kind (FmtionType type)
{
  return kinds[type];
}

FmtionType
fmtion_get_type (AnimLayer *shape)
{
  FmtionType type = FMTION_ELLIPSE;

  while (type < FMTION_GROUP && kinds[type] != shape->kind)
    type++;
  return type == FMTION_ELLIPSE && anim_shape_find_axes (shape, ANIM_SHAPE_SIZE) < 0 ? FMTION_CIRCLE : type;
}

AnimPoint
fmtion_get_anchor (FmtionType type, const AnimClipOptions *options)
{
  gboolean centred = options->values[ANIM_CLIP_CENTRED] != 0;

  if (type == FMTION_TEXT)
    return (AnimPoint){ 0, (centred ? 0.6 : 0) - BASELINE };
  return !centred && (type == FMTION_RECTANGLE || type == FMTION_IMAGE) ? (AnimPoint){ -0.5, -0.5 }
                                                                        : (AnimPoint){ 0 };
}
