#include "paint/dab-budget.h"

#include "pixel/tile.h"

#include <math.h>

/* In pixels: what a dab costs however small it is, and what it costs more if it lands on tiles of its own. */
#define LEAST_COST 200
#define SCATTER_COST ANIM_TILE_PIXELS

gboolean
anim_dab_budget_spend (AnimDabBudget *budget, double travelled, AnimPoint centre, double radius, double weight)
{
  double width = 2 * radius;

  if (travelled > budget->travelled)
    {
      budget->debt = fmax (budget->debt - (travelled - budget->travelled) * ANIM_DAB_ALLOWANCE, 0);
      budget->travelled = travelled;
    }
  if (budget->debt > ANIM_DAB_RESERVE)
    return FALSE;
  budget->debt += LEAST_COST + width * width * weight;
  if (hypot (centre.x - budget->latest.x, centre.y - budget->latest.y) > width + 2 * ANIM_TILE_SIZE)
    budget->debt += SCATTER_COST;
  budget->latest = centre;
  return TRUE;
}
