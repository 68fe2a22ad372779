// The generator that a contestant would write: 200,000 numbers up to 10^9.
#include <iostream>
#include <random>

int main() {
    std::ios::sync_with_stdio(false);
    std::mt19937 random(1);
    std::uniform_int_distribution<int> value(0, 1000000000);
    const int count = 200000;
    std::cout << count << '\n';
    for (int index = 1; index <= count; index++) {
        std::cout << value(random) << (index < count ? ' ' : '\n');
    }
}
