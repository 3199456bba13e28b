// The blends that read what lies behind. The numbers are those of `Blend`.
#define MIXES
uniform sampler2D behind;
uniform vec2 view;

vec3 hard_light(vec3 under, vec3 over) {
    return mix(2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over), step(0.5, over));
}

vec3 soft_light(vec3 under, vec3 over) {
    vec3 lifted = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under));
    return under + (2.0 * over - 1.0) * mix(under * (1.0 - under), lifted - under, step(0.5, over));
}

vec3 dodge(vec3 under, vec3 over) {
    return min(under / max(1.0 - over, 0.000001), 1.0);
}

vec3 mixed(vec3 over, float blend) {
    vec2 place = gl_FragCoord.xy / view;
    vec3 under = texture2D(behind, vec2(place.x, 1.0 - place.y)).rgb;
    if (blend == 3.0) return under + over - under * over;
    if (blend == 4.0) return hard_light(over, under);
    if (blend == 5.0) return min(under, over);
    if (blend == 6.0) return max(under, over);
    if (blend == 7.0) return dodge(under, over);
    if (blend == 8.0) return 1.0 - dodge(1.0 - under, 1.0 - over);
    if (blend == 9.0) return hard_light(under, over);
    if (blend == 10.0) return soft_light(under, over);
    if (blend == 11.0) return abs(under - over);
    return under + over - 2.0 * under * over;
}

