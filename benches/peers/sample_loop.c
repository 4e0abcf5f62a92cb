/* Monte Carlo odds of the `benchmark` engagement of docs/rules/mutiny.md, as a scalar C loop.
 *
 * Queen's cavalry (red) charge led Gurkhas (blue), who hold, from 40 cm. In this case red never
 * fires, nobody has cover and blue cannot fail the test for being charged, so initiative and
 * pinning drop out.
 *
 * Build: cc -O3 -march=native sample_loop.c -o sample_loop
 * Usage: sample_loop TRIALS
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RED_WIN, BLUE_WIN, DRAW, TIMEOUT };
enum { MAX_TURNS = 20, TIMED_DRAWS = 100000000 };

typedef struct { uint64_t a, b, c, d; } Rng;

static inline uint64_t rotl(uint64_t x, int k) { return x << k | x >> (64 - k); }

/* xoshiro256++ */
static inline uint64_t next(Rng *s) {
    uint64_t result = rotl(s->a + s->d, 23) + s->a, t = s->b << 17;
    s->c ^= s->a;
    s->d ^= s->b;
    s->b ^= s->c;
    s->a ^= s->d;
    s->c ^= t;
    s->d = rotl(s->d, 45);
    return result;
}

/* Takes a face, 0 to sides - 1, off the top of a draw and leaves the rest for the next die.
 * No draw is asked for more than 16 dice, which keeps the bias below 1e-6. */
static inline int die(uint64_t *bits, unsigned sides) {
    unsigned __int128 wide = (unsigned __int128)*bits * sides;
    *bits = (uint64_t)wide;
    return (int)(wide >> 64);
}

static inline int chance(uint64_t *bits) {
    static const int8_t value[6] = {-1, 0, 0, 1, 1, 1};
    return value[die(bits, 6)];
}

static inline int swing(uint64_t *bits) {
    int plus = die(bits, 6);
    return plus - die(bits, 6);
}

static inline int odds(int own, int enemy) { return (own >= 2 * enemy) + (own >= 3 * enemy); }

static inline int play(Rng *rng) {
    int gap = 40, red = 4, blue = 4, led = 1;
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        int charging = gap > 0, shot = 0;
        if (gap > 0) {
            uint64_t bits = next(rng);
            int far = gap > 22;
            gap -= 22 - 4 * far + swing(&bits);
            gap = gap < far ? far : gap;
            if (gap > 14) continue;

            int need = 4 + (gap > 6) - led - chance(&bits), hits = 0;
            for (int i = blue << led; i > 0; i--) hits += die(&bits, 6) >= need;
            shot = hits / 2;
            red -= shot;
            int total = 6 - 2 * shot + chance(&bits);
            if ((red <= 0) | (total <= 1)) return BLUE_WIN;
            gap += (total == 2) * (18 + swing(&bits));
            if (gap > 0) continue;
        }

        /* Red's edge is never negative, so red can be pushed back but loses no base. */
        uint64_t bits = next(rng);
        int combats = red < blue ? red : blue, red_back = 0, blue_back = 0, blue_lost = 0;
        int edge = 4 + charging + odds(red, blue) - 2 - odds(blue, red);
        for (int i = 0; i < combats; i++) {
            int margin = edge + chance(&bits);
            margin -= chance(&bits);
            red_back += margin == -2;
            blue_back += margin == 2;
            blue_lost += margin >= 3;
        }
        blue -= blue_lost;
        if (blue == 0) return RED_WIN;
        int fell = led & (blue_lost > 0) & (die(&bits, 10) < 3);
        led -= fell;
        int red_total = 6 - 2 * shot + blue_back - red_back + chance(&bits);
        int blue_total = 5 - 2 * blue_lost + red_back - blue_back - fell + chance(&bits);
        if (blue_total <= 1) return red_total <= 1 ? DRAW : RED_WIN;
        if (red_total <= 1) return BLUE_WIN;
        int gives_ground =
            (red_back == combats) | ((blue_back + blue_lost == combats) & (blue_back > 0));
        gap = gives_ground * (1 + die(&bits, 6));
        gap += (red_total == 2) * (18 + swing(&bits));
        gap += (blue_total == 2) * (12 + swing(&bits));
    }
    return TIMEOUT;
}

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    char *end = NULL;
    long long trials = argc == 2 ? strtoll(argv[1], &end, 10) : 0, tally[4] = {0};
    if (trials < 1 || *end) {
        fputs("usage: sample_loop TRIALS\n", stderr);
        return 1;
    }
    Rng rng = {0x910a2dec89025cc1, 0xbeeb8da1658eec67, 0xf893a2eefb32555e, 0x71c18690ee42c90b};

    double started = now();
    for (long long i = 0; i < trials; i++) tally[play(&rng)]++;
    double seconds = now() - started;

    uint64_t sum = 0;
    started = now();
    for (int i = 0; i < TIMED_DRAWS; i++) sum += next(&rng);
    volatile uint64_t sink = sum; /* keeps the loop from being optimised away */
    (void)sink;
    double ns_per_draw = (now() - started) * 1e9 / TIMED_DRAWS;

    double n = (double)trials;
    printf("{\"peer\": \"sample_loop\", \"red_win\": %.9f, \"blue_win\": %.9f, \"draw\": %.9f, "
           "\"timeout\": %.9f, \"trials\": %lld, \"seconds\": %.9f, \"ns_per_draw\": %.4f}\n",
           tally[RED_WIN] / n, tally[BLUE_WIN] / n, tally[DRAW] / n, tally[TIMEOUT] / n, trials,
           seconds, ns_per_draw);
    return 0;
}
