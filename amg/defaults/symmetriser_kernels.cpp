#include "amg/defaults/symmetriser_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FollowLoops, PlantBranches, OfferLinks, TakeOffers, ShortenBranches, LabelTrees, OfferGhostLinks,
                  TakeGhostOffers>
    symmetriser_kernels;
}
