#include "engine/parallel_for.h"
