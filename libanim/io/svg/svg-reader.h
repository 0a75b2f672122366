/* Private to io/svg/: the state of one import. */
#pragma once

#include "io/svg/svg.h"
#include "io/xml.h"

/* Those before SVG_OPACITY are inherited. Named in svg-style.c. */
typedef enum
{
  SVG_FILL,
  SVG_FILL_OPACITY,
  SVG_STROKE,
  SVG_STROKE_OPACITY,
  SVG_FILL_RULE,
  SVG_STROKE_WIDTH,
  SVG_LINECAP,
  SVG_LINEJOIN,
  SVG_MITERLIMIT,
  SVG_DASHARRAY,
  SVG_DASHOFFSET,
  SVG_PAINT_ORDER,
  SVG_COLOR,
  SVG_VISIBILITY,
  SVG_CLIP_RULE,
  SVG_FONT_FAMILY,
  SVG_FONT_WEIGHT,
  SVG_FONT_STYLE,
  SVG_FONT_STRETCH,
  SVG_FONT_VARIANT,
  SVG_TEXT_ANCHOR,
  SVG_LETTER_SPACING,
  SVG_BASELINE,
  SVG_WHITE_SPACE,
  SVG_OPACITY,
  SVG_FONT_SIZE,
  SVG_DISPLAY,
  SVG_OVERFLOW,
  SVG_TRANSFORM,
  SVG_CLIP_PATH,
  SVG_STOP_COLOR,
  SVG_STOP_OPACITY,
  SVG_N_PROPERTIES
} SvgProperty;

typedef struct
{
  const char *of[SVG_N_PROPERTIES]; /* NULL for the initial value */
  double em;
  AnimPoint viewport; /* what percentages are of */
} SvgStyle;

typedef struct
{
  AnimId last_id;
  GHashTable *elements; /* by id */
  GHashTable *rules;    /* of the style sheets */
  GHashTable *fonts;    /* that have been looked for */
  GStringChunk *strings;
  GPtrArray *notes;
  GPtrArray *open; /* the elements being read, outermost first */
  int n_rules, n_shapes;
  gint64 n_steps, n_knots;
  GError *error; /* once it is set, nothing more is read */
} SvgReader;

/* Adds a line for the user, unless it is there already. */
void svg_note (SvgReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);
void svg_note_value (SvgReader *reader, const char *value);

/* Counts work against a limit that stops references from multiplying without end. FALSE after any error. */
gboolean svg_spend (SvgReader *reader, gsize steps);

/* svg-values.c. A value that is NULL gives the fallback, and so does one that cannot be read, with a note. */

typedef enum
{
  SVG_ACROSS,
  SVG_DOWN,
  SVG_SLANTED
} SvgAxis;

double svg_length (SvgReader *reader, const SvgStyle *style, const char *value, SvgAxis axis, double fallback);
GArray *svg_list_lengths (SvgReader *reader, const SvgStyle *style, const char *value, SvgAxis axis);
AnimPoint svg_point (SvgReader *reader, const SvgStyle *style, const xmlNode *node, const char *x,
                     const char *y);

/* A number or a percentage, from 0 to 1. */
double svg_fraction (SvgReader *reader, const char *value, double fallback);

/* The index among some words with spaces between; the first is the fallback. */
int svg_keyword (SvgReader *reader, const char *value, const char *words);
AnimColour svg_colour (SvgReader *reader, const SvgStyle *style, const char *value);
cairo_matrix_t svg_transform (SvgReader *reader, const char *value);

/* FALSE if the element has no viewBox. */
gboolean svg_view_box (SvgReader *reader, const xmlNode *node, AnimBox *out_box);
cairo_matrix_t svg_fit_view_box (const xmlNode *node, AnimBox box, AnimPoint size);

/* The element that "#id" or "url(#id)" names, or NULL with a note. */
const xmlNode *svg_follow (SvgReader *reader, const char *link);

/* svg-css.c */

typedef struct
{
  const char *name, *value;
  gint64 rank; /* the highest wins */
} SvgDeclaration;

void svg_add_style_sheet (SvgReader *reader, const char *text);

/* Those of the style sheets and of its own style attribute, lowest rank first. */
GArray *svg_list_declarations (SvgReader *reader, const xmlNode *node);

/* svg-style.c */
SvgStyle svg_style_of (SvgReader *reader, const xmlNode *node, const SvgStyle *around);

/* For an element that is referred to, and inherits from where it stands. */
SvgStyle svg_style_in_place (SvgReader *reader, const xmlNode *node, AnimPoint viewport);

/* svg-paint.c: gives a shape its fill and stroke. Its own origin lies at origin. */
void svg_paint_shape (SvgReader *reader, AnimLayerDraft *shape, const SvgStyle *style, AnimPoint origin);

/* svg-shapes.c and svg-text.c. These give NULL where there is nothing to draw. */
AnimLayerDraft *svg_new_shape (SvgReader *reader, const AnimKind *kind);
AnimLayerDraft *svg_read_basic_shape (SvgReader *reader, const xmlNode *node, const SvgStyle *style);
AnimLayerDraft *svg_read_text (SvgReader *reader, const xmlNode *node, const SvgStyle *style);

/* svg-elements.c: the shapes inside an element, as a group. */
AnimLayerDraft *svg_read_children (SvgReader *reader, const xmlNode *node, const SvgStyle *style);

/* Applies matrix after the shape's own. */
void svg_transform_shape (SvgReader *reader, AnimLayerDraft *shape, cairo_matrix_t matrix);

/* A default namespace that is given by an entity is taken for SVG's. */
static inline gboolean
svg_is_element (const xmlNode *node)
{
  return node->type == XML_ELEMENT_NODE
         && (!node->ns || g_strcmp0 ((const char *) node->ns->href, "http://www.w3.org/2000/svg") == 0
             || (!node->ns->prefix && node->ns->href && node->ns->href[0] == '&'));
}

static inline gboolean
svg_is_among (const char *word, const char *words)
{
  gsize length = word ? strlen (word) : 0;

  for (const char *at = length > 0 ? strstr (words, word) : NULL; at; at = strstr (at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return TRUE;
  return FALSE;
}
