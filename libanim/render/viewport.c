#include "render/viewport.h"

#define FIT_MARGIN 16
#define KEPT_IN_SIGHT 32

/* In degrees. */
#define SNAP_REACH 3
#define TWIST_SLACK 10

/* Fingers closer than this say nothing reliable of scale or angle. */
#define LEAST_SPAN 8

int
anim_view_scale_length (int canvas_pixels, double zoom)
{
  return MAX ((int) lround (canvas_pixels * zoom), 1);
}

gboolean
anim_view_is_square (AnimView view)
{
  return fmod (view.degrees, 90) == 0;
}

static AnimPoint
turn (AnimPoint point, double degrees)
{
  AnimPoint unit = anim_point_turn ((AnimPoint){ 1, 0 }, degrees * G_PI / 180);

  if (fmod (degrees, 90) == 0)
    unit = (AnimPoint){ round (unit.x), round (unit.y) };
  return (AnimPoint){ point.x * unit.x - point.y * unit.y, point.x * unit.y + point.y * unit.x };
}

AnimPoint
anim_view_orient (AnimView view, AnimPoint point)
{
  return turn ((AnimPoint){ view.mirrored ? -point.x : point.x, point.y }, view.degrees);
}

AnimPoint
anim_view_unorient (AnimView view, AnimPoint point)
{
  point = turn (point, -view.degrees);
  return (AnimPoint){ view.mirrored ? -point.x : point.x, point.y };
}

static AnimPoint
add (AnimPoint a, AnimPoint b)
{
  return (AnimPoint){ a.x + b.x, a.y + b.y };
}

static AnimPoint
subtract (AnimPoint a, AnimPoint b)
{
  return (AnimPoint){ a.x - b.x, a.y - b.y };
}

static AnimPoint
halve (AnimPoint point)
{
  return (AnimPoint){ point.x / 2, point.y / 2 };
}

static AnimPoint
scaled_size (const AnimViewport *port)
{
  return (AnimPoint){ anim_view_scale_length (port->width, port->view.zoom),
                      anim_view_scale_length (port->height, port->view.zoom) };
}

static AnimPoint
offset_of (const AnimViewport *port, AnimPoint point)
{
  AnimPoint scaled = scaled_size (port);

  return anim_view_orient (port->view,
                           (AnimPoint){ point.x * scaled.x / port->width, point.y * scaled.y / port->height });
}

static AnimPoint
point_at (const AnimViewport *port, AnimPoint offset)
{
  AnimPoint scaled = scaled_size (port);

  offset = anim_view_unorient (port->view, offset);
  return (AnimPoint){ offset.x * port->width / scaled.x, offset.y * port->height / scaled.y };
}

/* Centring often gives a half, which must not fall either way with the rounding errors of a zoom. */
AnimPoint
anim_viewport_get_drawn_corner (const AnimViewport *port)
{
  return (AnimPoint){ floor (port->corner.x + 0.500001), floor (port->corner.y + 0.500001) };
}

AnimPoint
anim_viewport_to_screen (const AnimViewport *port, AnimPoint point)
{
  return add (anim_viewport_get_drawn_corner (port), offset_of (port, point));
}

AnimPoint
anim_viewport_to_picture (const AnimViewport *port, AnimPoint point)
{
  return point_at (port, subtract (point, anim_viewport_get_drawn_corner (port)));
}

/* Rounded, so that turning back by the same steps gives an exactly upright view. */
static double
normalise (double degrees)
{
  degrees = round (remainder (degrees, 360) * 1e6) / 1e6;
  return degrees == -180 ? 180 : degrees + 0.0;
}

void
anim_viewport_move (AnimViewport *port, AnimView view, AnimPoint from, AnimPoint to)
{
  AnimPoint held = point_at (port, subtract (from, port->corner));

  port->view =
      (AnimView){ CLAMP (view.zoom, ANIM_MIN_ZOOM, ANIM_MAX_ZOOM), normalise (view.degrees), view.mirrored };
  port->corner = subtract (to, offset_of (port, held));
}

void
anim_viewport_mirror (AnimViewport *port)
{
  port->view.mirrored = !port->view.mirrored;
  port->view.degrees = normalise (-port->view.degrees);
  port->corner.x = port->size.x - anim_viewport_get_drawn_corner (port).x;
}

/* The size of the upright box around a turned one. */
static AnimPoint
bounds_of (AnimPoint size, double degrees)
{
  AnimPoint unit = turn ((AnimPoint){ 1, 0 }, degrees);

  return (AnimPoint){ fabs (size.x * unit.x) + fabs (size.y * unit.y),
                      fabs (size.x * unit.y) + fabs (size.y * unit.x) };
}

void
anim_viewport_fit (AnimViewport *port)
{
  AnimPoint size = { port->width, port->height };
  AnimPoint bounds = bounds_of (size, port->view.degrees);
  double zoom = MIN ((port->size.x - 2 * FIT_MARGIN) / bounds.x, (port->size.y - 2 * FIT_MARGIN) / bounds.y);

  /* Enlarged pixels look best when all are the same size. */
  zoom = zoom >= 2 || (zoom > 1 && zoom < 1.25) ? floor (zoom) : zoom;
  port->view.zoom = CLAMP (zoom, ANIM_MIN_ZOOM, ANIM_MAX_ZOOM);
  port->corner = subtract (halve (port->size), offset_of (port, halve (size)));
}

/* apart is from the middle of one box to that of the other. */
static AnimPoint
keep_overlap (AnimPoint apart, AnimPoint a, AnimPoint b, double overlap)
{
  AnimPoint most = { fmax ((a.x + b.x) / 2 - overlap, 0), fmax ((a.y + b.y) / 2 - overlap, 0) };

  return (AnimPoint){ CLAMP (apart.x, -most.x, most.x), CLAMP (apart.y, -most.y, most.y) };
}

/* Two rectangles meet if they overlap along the sides of each. Mending one pair of sides can undo the other,
 * by less each time. */
void
anim_viewport_keep_in_sight (AnimViewport *port)
{
  AnimPoint scaled = scaled_size (port);
  double degrees = port->view.degrees;
  double kept = MIN (KEPT_IN_SIGHT, MIN (scaled.x, scaled.y));
  AnimPoint centred = subtract (halve (port->size), anim_view_orient (port->view, halve (scaled)));
  AnimPoint apart = subtract (port->corner, centred);

  for (int round = 0; round < 8; round++)
    {
      apart = keep_overlap (apart, port->size, bounds_of (scaled, degrees), kept);
      apart =
          turn (keep_overlap (turn (apart, -degrees), bounds_of (port->size, degrees), scaled, kept), degrees);
    }
  port->corner = add (centred, apart);
}

double
anim_view_snap_turn (double degrees)
{
  double off = remainder (degrees, 90);

  return fabs (off) <= SNAP_REACH ? degrees - off : degrees;
}

double
anim_view_measure_turn (AnimPoint from, AnimPoint to)
{
  return atan2 (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) * 180 / G_PI;
}

AnimViewport
anim_pinch_step (AnimPinch *pinch, AnimPoint shift, double scale, double twist)
{
  AnimViewport port = pinch->start;
  AnimView view = port.view;

  /* Held within range, so that a pinch past the limit answers at once when it turns back. */
  view.zoom = CLAMP (view.zoom * pinch->scale * scale, ANIM_MIN_ZOOM, ANIM_MAX_ZOOM);
  pinch->scale = view.zoom / port.view.zoom;
  pinch->shift = add (pinch->shift, shift);
  pinch->twist += twist;
  if (pinch->slack == 0 && fabs (pinch->twist) > TWIST_SLACK)
    pinch->slack = copysign (TWIST_SLACK, pinch->twist);
  if (pinch->slack != 0)
    view.degrees = anim_view_snap_turn (view.degrees + pinch->twist - pinch->slack);
  anim_viewport_move (&port, view, pinch->anchor, add (pinch->anchor, pinch->shift));
  return port;
}

AnimViewport
anim_pinch_follow (AnimPinch *pinch, const AnimPoint before[2], const AnimPoint after[2])
{
  AnimPoint shift = halve (subtract (add (after[0], after[1]), add (before[0], before[1])));
  AnimPoint from = subtract (before[1], before[0]);
  AnimPoint to = subtract (after[1], after[0]);

  if (hypot (from.x, from.y) < LEAST_SPAN || hypot (to.x, to.y) < LEAST_SPAN)
    return anim_pinch_step (pinch, shift, 1, 0);
  return anim_pinch_step (pinch, shift, hypot (to.x, to.y) / hypot (from.x, from.y),
                          anim_view_measure_turn (from, to));
}
