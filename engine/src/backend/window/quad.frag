uniform sampler2D page0;
uniform sampler2D page1;
uniform sampler2D page2;
uniform sampler2D page3;

varying vec4 v_pixel_start;
varying vec4 v_steps;
varying vec4 v_texels;
varying vec4 v_colour;
varying vec3 v_slot_ink_blend;

const float SILHOUETTE = 1.0, FLAT = 2.0, ADD = 1.0;

void main() {
    // Interpolation may blur a constant. Once rounded, these are whole numbers and the sums exact.
    vec2 pixel = floor(v_pixel_start.xy);
    vec4 steps = floor(v_steps + 0.5);
    vec4 texels = floor(v_texels + 0.5);
    vec3 mode = floor(v_slot_ink_blend + 0.5);
    vec2 texel = floor((floor(v_pixel_start.zw + 0.5) + pixel.x * steps.xy + pixel.y * steps.zw) / TEXEL);

    vec4 ink = vec4(1.0);
    if (mode.y < FLAT) {
        vec2 place = (texel + 0.5) / PAGE_SIDE;
        if (mode.x == 0.0) ink = texture2D(page0, place);
        else if (mode.x == 1.0) ink = texture2D(page1, place);
        else if (mode.x == 2.0) ink = texture2D(page2, place);
        else ink = texture2D(page3, place);
        if (mode.y == SILHOUETTE) ink.rgb = vec3(1.0);
    } else if (mode.y > FLAT) {
        vec2 square = floor(texel / CHECK);
        ink.rgb = vec3(1.0, 0.0, 1.0) * (1.0 - mod(square.x + square.y, 2.0));
    }
    ink *= v_colour;
#ifdef MIXES
    ink.rgb = mixed(ink.rgb, mode.z);
#endif

    vec2 inside = step(texels.xy, texel) * (1.0 - step(texels.zw, texel));
    float alpha = ink.a * inside.x * inside.y;
    gl_FragColor = vec4(ink.rgb * alpha, mode.z == ADD ? 0.0 : alpha);
}
