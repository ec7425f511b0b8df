// Runs a pattern on lifelib: `lifelib hash|streams|tiles FILE GENERATIONS`. It prints the population modulo MODULUS.

#include <iostream>
#include <string>

#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

// lifelib has its taller tiles only where there is AVX-512.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

int main(int, char **arguments) {
    const uint64_t generations = std::stoull(arguments[3]);
    if (std::string(arguments[1]) == "streams") {
        apg::streamtree<uint32_t, 1> tree(4000);
        std::cout << apg::pattern(&tree, arguments[2]).advance("b3s23", generations).popcount(MODULUS) << std::endl;
        std::_Exit(0);
    }
    apg::lifetree<uint32_t, 1> tree(4000);
    apg::pattern start(&tree, arguments[2]);
    if (std::string(arguments[1]) == "hash") {
        std::cout << start.advance("b3s23", generations).popcount(MODULUS) << std::endl;
    } else {
        std::vector<apg::bitworld> planes{start.flatlayer(0)};
        Tiles tiles;
        tiles.insertPattern(planes);
        tiles.advance(0, 0, generations);
        std::cout << tiles.totalPopulation() % MODULUS << std::endl;
    }
    // Taking the tree apart is not part of the job.
    std::_Exit(0);
}
