/* Which kernels this processor can run. */
#include "base/arguments.h"

static bool supported(slide_isa isa) {
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (isa == SLIDE_ISA_AVX2) return avx2;
    if (isa == SLIDE_ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi");
#elif defined(__aarch64__)
    if (isa == SLIDE_ISA_NEON) return true;
#endif
    return isa == SLIDE_ISA_PORTABLE;
}

bool slide_isa_resolve(slide_isa wanted, slide_isa *isa, slide_error *error) {
    REQUIRE_ARGUMENTS(false, isa);
    if (wanted > SLIDE_ISA_NEON) return fail_input(error, "there is no kernel number %u", wanted);
    *isa = wanted == SLIDE_ISA_AUTO ? SLIDE_ISA_NEON : wanted;
    while (wanted == SLIDE_ISA_AUTO && !supported(*isa)) *isa = (slide_isa)(*isa - 1);
    return supported(*isa) || fail_input(error, "this processor lacks %s",
                                         wanted == SLIDE_ISA_AVX2   ? "AVX2"
                                         : wanted == SLIDE_ISA_NEON ? "NEON"
                                                                    : "AVX-512 (BW, VL and VBMI)");
}
