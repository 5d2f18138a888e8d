#pragma once

/* A rare class has at most this share of the commonest's training rows. A textbook's table has none. */
#define RARE_CLASS_SHARE 0.5
