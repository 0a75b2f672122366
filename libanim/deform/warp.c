/* Image deformation using moving least squares (Schaefer, McPhail and Warren, 2006). Each point of the plane
 * moves by the map of one class that best fits the pins, which count by 1 / distance^(2 falloff). */
#include "deform/shifts.h"

const char *const anim_rigidity_names[] = { "affine", "similar", "rigid", NULL };

/* Weighted means. p is a pin at rest and q where it has gone, both from the nearest pin. */
typedef struct
{
  AnimPoint p, q;
  double pxx, pxy, pyy;
  double px_qx, px_qy, py_qx, py_qy;
} Moments;

static inline AnimPoint
offset (AnimPoint point, AnimPoint origin, double aspect)
{
  return (AnimPoint){ (point.x - origin.x) / aspect, point.y - origin.y };
}

static inline double
squared (AnimPoint way)
{
  return way.x * way.x + way.y * way.y;
}

static Moments
measure (AnimDeformation *warp, const AnimDeformOptions *options, AnimPoint point, int nearest, double least)
{
  Moments m = { 0 };
  double total = 0;

  for (int i = 0; i < warp->n_points; i++)
    {
      AnimPoint p = offset (warp->from[i], warp->from[nearest], options->aspect);
      AnimPoint q = offset (warp->to[i], warp->to[nearest], options->aspect);
      double w = least / squared (offset (warp->from[i], point, options->aspect));

      w = options->falloff == 1 ? w : pow (w, options->falloff);
      total += w;
      m = (Moments){ { m.p.x + w * p.x, m.p.y + w * p.y },
                     { m.q.x + w * q.x, m.q.y + w * q.y },
                     m.pxx + w * p.x * p.x,
                     m.pxy + w * p.x * p.y,
                     m.pyy + w * p.y * p.y,
                     m.px_qx + w * p.x * q.x,
                     m.px_qy + w * p.x * q.y,
                     m.py_qx + w * p.y * q.x,
                     m.py_qy + w * p.y * q.y };
    }

  AnimPoint p = { m.p.x / total, m.p.y / total };
  AnimPoint q = { m.q.x / total, m.q.y / total };

  return (Moments){ p,
                    q,
                    m.pxx / total - p.x * p.x,
                    m.pxy / total - p.x * p.y,
                    m.pyy / total - p.y * p.y,
                    m.px_qx / total - p.x * q.x,
                    m.px_qy / total - p.x * q.y,
                    m.py_qx / total - p.y * q.x,
                    m.py_qy / total - p.y * q.y };
}

/* Pins in a line cannot decide an affine map, nor can one pin a turn. */
static AnimPoint
apply_best_fit (const Moments *m, AnimRigidity rigidity, AnimPoint arm)
{
  double spread = m->pxx + m->pyy;
  double determinant = m->pxx * m->pyy - m->pxy * m->pxy;

  if (rigidity == ANIM_RIGIDITY_AFFINE && determinant > 1e-9 * spread * spread)
    {
      double a = (arm.x * m->pyy - arm.y * m->pxy) / determinant;
      double b = (arm.y * m->pxx - arm.x * m->pxy) / determinant;

      return (AnimPoint){ a * m->px_qx + b * m->py_qx, a * m->px_qy + b * m->py_qy };
    }

  AnimPoint turn = { m->px_qx + m->py_qy, m->px_qy - m->py_qx };
  double length = rigidity == ANIM_RIGIDITY_RIGID ? sqrt (squared (turn)) : spread;

  if (!(length > 0))
    return arm;
  return (AnimPoint){ (arm.x * turn.x - arm.y * turn.y) / length, (arm.x * turn.y + arm.y * turn.x) / length };
}

AnimPoint
anim_warp_get_shift (AnimDeformation *warp, const AnimDeformOptions *options, AnimPoint point)
{
  double least = G_MAXDOUBLE;
  int nearest = 0;

  for (int i = 0; i < warp->n_points; i++)
    {
      double distance = squared (offset (warp->from[i], point, options->aspect));

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }

  AnimPoint pin = warp->to[nearest];

  if (least < 1e-12)
    return offset (pin, warp->from[nearest], 1);

  Moments m = measure (warp, options, point, nearest, least);
  AnimPoint own = offset (point, warp->from[nearest], options->aspect);
  AnimPoint arm = apply_best_fit (&m, options->rigidity, offset (own, m.p, 1));

  return (AnimPoint){ pin.x + (m.q.x + arm.x) * options->aspect - point.x, pin.y + m.q.y + arm.y - point.y };
}
