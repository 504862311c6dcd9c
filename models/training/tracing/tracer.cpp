// Ray-traces dice on a table. Soft shadows and ambient light are worked out by formula and not by
// sampling, so one ray is enough for most pixels, and a scene takes a few hundredths of a second.
#include <vector>

#include "shapes.h"

namespace {

const uint8_t* textures;  // any number of TEXTURE_SIDE x TEXTURE_SIDE x BGRA

float hashed(int x, int y, int z) {
    uint32_t key = uint32_t(x) * 73856093u ^ uint32_t(y) * 19349663u ^ uint32_t(z) * 83492791u;
    key = (key ^ key >> 15) * 0x846ca68bu;
    return ((key ^ key >> 13) & 0xffff) / 65535.f;
}

float layer_noise(float x, float y, int layer) {
    int left = std::floor(x), top = std::floor(y);
    float u = x - left, v = y - top;
    u = u * u * (3 - 2 * u);
    v = v * v * (3 - 2 * v);
    float upper = hashed(left, top, layer) * (1 - u) + hashed(left + 1, top, layer) * u;
    float lower = hashed(left, top + 1, layer) * (1 - u) + hashed(left + 1, top + 1, layer) * u;
    return upper * (1 - v) + lower * v;
}

// Smooth noise from 0 to 1.
float noise(Vec point) {
    int layer = std::floor(point.z);
    float w = point.z - layer;
    return layer_noise(point.x, point.y, layer) * (1 - w) + layer_noise(point.x, point.y, layer + 1) * w;
}

// The colour and opacity of a texture. It spans 0 to 1, and is mirrored beyond.
Vec texel(float texture, float u, float v, float& opacity) {
    auto mirrored = [](int index) {
        index &= 2 * TEXTURE_SIDE - 1;
        return index < TEXTURE_SIDE ? index : 2 * TEXTURE_SIDE - 1 - index;
    };
    float x = u * TEXTURE_SIDE, y = v * TEXTURE_SIDE;
    int left = std::floor(x), top = std::floor(y);
    Vec colour = all(0);
    opacity = 0;
    for (int row = top; row < top + 2; row++)
        for (int column = left; column < left + 2; column++) {
            size_t place = (size_t(texture) * TEXTURE_SIDE + mirrored(row)) * TEXTURE_SIDE + mirrored(column);
            const uint8_t* bytes = textures + 4 * place;
            float weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row)) / 255;
            colour = colour + Vec{float(bytes[0]), float(bytes[1]), float(bytes[2])} * weight;
            opacity += bytes[3] * weight;
        }
    return colour * colour;
}

// A point of a body's surface: its face (0 is the 1), and its place on that face from -1 to 1.
struct Place { int face; float u, v; Vec u_axis, v_axis; };

Place place_of(const Body& body, Vec point) {
    Vec p = {point.x / body.half.x, point.y / body.half.y, point.z / body.half.z};
    Vec size = absolute(p);
    if (size.z >= size.x && size.z >= size.y) return {p.z > 0 ? 0 : 5, p.x, p.y, {1, 0, 0}, {0, 1, 0}};
    if (size.x >= size.y) return {p.x > 0 ? 1 : 4, p.y, p.z, {0, 1, 0}, {0, 0, 1}};
    return {p.y > 0 ? 2 : 3, p.z, p.x, {0, 0, 1}, {1, 0, 0}};
}

// The way from a place to the middle of its nearest pip, in pip radii.
Vec to_nearest_pip(const Body& body, const Place& place) {
    const Face& face = body.faces[place.face];
    const int pips = place.face + 1;
    const float corners[6][2] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}};
    Vec nearest = all(99);
    for (int pip = 0; pip < pips; pip++) {
        bool in_the_middle = pips % 2 == 1 && pip == pips - 1;
        float u = in_the_middle ? 0 : corners[pip][0] * face.across;
        float v = in_the_middle ? 0 : corners[pip][1] * face.along;
        Vec way = place.u_axis * (u - place.u) + place.v_axis * (v - place.v);
        if (dot(way, way) < dot(nearest, nearest)) nearest = way;
    }
    return nearest * (1 / face.radius);
}

// How much of a place is under an emblem, and the colour of that.
float under_emblem(const Face& face, const Place& place, Vec& ink) {
    if (std::max(std::abs(place.u), std::abs(place.v)) > face.radius) return 0;
    // The faces that point down their axes would otherwise be seen mirrored.
    float u = (place.face < 3 ? place.u : -place.u) / face.radius, opacity;
    Vec colour = texel(face.emblem, 0.5f + u / 2, 0.5f - place.v / face.radius / 2, opacity);
    if (face.in_colour) ink = colour;
    return opacity;
}

struct Surface { Vec normal, colour, glow; float shine, roughness, metal, clear; };

Surface table_surface(const Scene& scene, Vec point) {
    float opacity;
    float u = point.x * scene.cosine - point.y * scene.sine;
    float v = point.x * scene.sine + point.y * scene.cosine;
    Vec colour = mix(scene.tint, texel(scene.texture, u + 0.5f, v + 0.5f, opacity), scene.contrast);
    float grain = layer_noise(point.x * scene.grain_scale, point.y * scene.grain_scale, int(scene.focal));
    for (const Sticker& sticker : scene.stickers) {
        if (sticker.size == 0) break;
        float x = (point.x - sticker.x) / sticker.size, y = (point.y - sticker.y) / sticker.size;
        u = x * sticker.cosine - y * sticker.sine;
        v = x * sticker.sine + y * sticker.cosine;
        if (std::max(std::abs(u), std::abs(v)) > 0.49f) continue;
        Vec ink = texel(sticker.texture, u + 0.5f, v + 0.5f, opacity);
        colour = mix(colour, ink, opacity);
    }
    colour = colour * (1 + scene.grain * (grain - 0.5f));
    return {{0, 0, 1}, colour, all(0), scene.shine * (0.5f + grain), scene.roughness, 0, 0};
}

Surface body_surface(const Body& body, Vec world_point) {
    Vec point = to_body(body, world_point - body.centre);
    Vec normal = normal_at(body, point), seeded = point + body.centre * 7;
    Place place = place_of(body, point);
    Surface surface = {normal, body.colour, all(0), body.shine, body.roughness, body.metal, body.clear};
    if (body.marbling > 0) {
        float swirl = noise(seeded * body.vein_scale + all(4 * noise(seeded * 2.5f)));
        surface.colour = mix(body.colour, body.vein, share((swirl - 0.4f) * body.marbling));
    }
    if (body.ripple > 0) {
        float u = layer_noise(place.u * 3, place.v * 3, int(seeded.x + 50)) - 0.5f;
        float v = layer_noise(place.u * 3, place.v * 3, int(seeded.y + 99)) - 0.5f;
        normal = normal + (place.u_axis * u + place.v_axis * v) * body.ripple;
    }
    if (body.texture >= 0) {
        float opacity, scale = body.texture_scale / 2;
        Vec ink = texel(body.texture + place.face % 3, place.u * scale + 0.5f, place.v * scale + 0.5f, opacity);
        surface.colour = mix(surface.colour, body.shape == DIE ? body.vein : ink, opacity);
        surface.glow = ink * (opacity * body.glow);
        surface.metal *= 1 - opacity;
    }
    if (body.shape == DIE) {
        const Face& face = body.faces[place.face];
        Vec ink = face.ink;
        float inked;
        if (face.emblem >= 0) {
            inked = under_emblem(face, place, ink);
        } else {
            Vec to_pip = to_nearest_pip(body, place);
            float radii = length(to_pip);
            inked = share((1.06f - radii) / 0.12f);
            if (radii < 1.12f) normal = normal + to_pip * body.dimple;
        }
        surface.colour = mix(surface.colour, ink, inked);
        surface.metal *= 1 - inked;
        surface.clear *= 1 - inked;
    }
    surface.normal = to_world(body, unit(normal));
    return surface;
}

// The share of a lamp's light that gets past the bodies to a point.
Vec lamplight(const Scene& scene, const Lamp& lamp, Vec point, int own) {
    Vec light = lamp.colour;
    for (int index = 0; index < scene.count; index++) {
        const Body& body = scene.bodies[index];
        Vec away = point - body.centre;
        float along = dot(away, lamp.towards);
        float reach = body.ball + lamp.spread * std::abs(along);
        if (dot(away, away) - along * along > reach * reach || index == own) continue;
        Vec from = to_body(body, away), way = to_body(body, lamp.towards);
        Vec outside = positive(from - body.half) - positive(all(0) - from - body.half);
        if (dot(outside, way) > 0) continue;  // the body is behind the point
        float penumbra = 0.02f + lamp.spread * (2 * length(outside) + 0.25f);
        float open = share(0.5f + gap_to_outline(body, from, way) / penumbra);
        light = light * mix(body.colour * (0.8f * body.clear), all(1), open * open * (3 - 2 * open));
    }
    return light;
}

// The light from all around. Bodies nearby hide some of it, and give some of their own colour.
Vec ambient_light(const Scene& scene, Vec point, Vec normal, int own) {
    Vec from_table = scene.tint * (scene.sky + scene.lamps[0].colour * scene.lamps[0].towards.z);
    Vec light = mix(from_table, scene.sky, 0.5f + 0.5f * normal.z);
    if (own != TABLE) light = light * (0.6f + 0.4f * share(point.z * 3 + normal.z));
    for (int index = 0; index < scene.count; index++) {
        const Body& body = scene.bodies[index];
        Vec away = body.centre - point;
        if (dot(away, away) > (body.ball + 1) * (body.ball + 1) || index == own) continue;
        float gap = std::max(gap_to(body, to_body(body, all(0) - away)), 0.f);
        float near = share(1 - gap / std::min(1.f, 2.5f * body.half.z));
        float facing = share((dot(away, normal) + 0.1f) / body.half.z);
        light = light * mix(all(1), body.colour * 0.35f, near * near * near * facing * 0.8f);
    }
    return light;
}

// Bends a ray at a surface. Returns false if the ray is reflected instead.
bool refract(Vec& way, Vec normal, float ratio) {
    float cosine = -dot(way, normal), square = 1 - ratio * ratio * (1 - cosine * cosine);
    way = square < 0 ? reflect(way, normal) : way * ratio + normal * (ratio * cosine - std::sqrt(square));
    return square >= 0;
}

Vec trace(const Scene& scene, Vec from, Vec way, int skipped, int depth, int* owner = nullptr);

// What shows through a clear body: the backs of its pips, or whatever lies behind it.
Vec seen_through(const Scene& scene, int index, Vec world_point, Vec world_way, Vec normal) {
    const Body& body = scene.bodies[index];
    Vec light = scene.sky + scene.lamps[0].colour * 0.4f;
    refract(world_way, normal, 1 / 1.5f);
    Vec point = to_body(body, world_point - body.centre), way = to_body(body, world_way);
    Vec filter = body.colour * (0.7f / std::sqrt(largest(body.colour))) + all(0.02f);
    for (int bounce = 0; bounce < 3; bounce++) {
        float enter, leave;
        cross_box(body, point, way, enter, leave);
        float back = march(body, point + way * leave, way * -1, 0, leave);
        point = point + way * (back < FAR ? leave - back : 0);
        Place place = place_of(body, point);
        const Face& face = body.faces[place.face];
        Vec ink = face.ink;
        if (body.shape == DIE && (face.emblem >= 0 ? under_emblem(face, place, ink) > 0.5f : length(to_nearest_pip(body, place)) < 1))
            return filter * ink * light * 0.7f;
        if (refract(way, normal_at(body, point) * -1, 1.5f)) {
            Vec exit = body.centre + to_world(body, point) + Vec{0, 0, 0.01f};
            return filter * (trace(scene, exit, unit(to_world(body, way)), index, 1) + light * 0.08f);
        }
    }
    return filter * light * 0.3f;
}

// The light that comes back along a ray. `owner` gets 2 x (body + 1), plus 1 on its upper face.
Vec trace(const Scene& scene, Vec from, Vec way, int skipped, int depth, int* owner) {
    Hit hit = cast(scene, from, way, skipped);
    if (hit.body == NOTHING) return scene.sky * (0.2f + 1.6f * noise(way * 2.5f + scene.eye));
    Vec point = from + way * hit.distance;
    Surface surface = hit.body == TABLE ? table_surface(scene, point) : body_surface(scene.bodies[hit.body], point);
    if (owner && hit.body != TABLE) {
        const Body& body = scene.bodies[hit.body];
        Vec own_point = to_body(body, point - body.centre);
        bool upper = dot(own_point, to_body(body, {0, 0, 1})) > 0.8f * largest(absolute(own_point));
        *owner = 2 * (hit.body + 1) + upper;
    }
    float grazing = 1 - share(-dot(way, surface.normal));
    float fresnel = surface.shine * (0.04f + 0.7f * grazing * grazing * grazing * grazing * grazing);
    float mirror = std::min(std::max(fresnel, surface.metal), 0.9f);
    Vec mirrored = reflect(way, surface.normal);
    Vec light = ambient_light(scene, point, surface.normal, hit.body), reflected = all(0);
    for (const Lamp& lamp : scene.lamps) {
        float facing = dot(surface.normal, lamp.towards);
        if (facing <= 0 || lamp.colour.y == 0) continue;
        Vec lit = lamplight(scene, lamp, point, hit.body);
        float sharpness = 2 / (surface.roughness * surface.roughness + lamp.spread * lamp.spread / 3);
        float off_centre = sharpness * (1 - dot(mirrored, lamp.towards));
        light = light + lit * facing;
        if (off_centre < 9) reflected = reflected + lit * (sharpness / 2 * std::exp(-off_centre));
    }
    Vec colour = surface.colour * light;
    if (depth == 0 && surface.clear > 0)
        colour = mix(colour, seen_through(scene, hit.body, point, way, surface.normal), surface.clear);
    bool is_a_mirror = depth == 0 && mirror > 0.035f && surface.roughness < 0.16f;
    reflected = reflected + (is_a_mirror ? trace(scene, point, mirrored, hit.body, 1) : light * 0.6f);
    return mix(colour, reflected * mix(all(1), surface.colour, surface.metal), mirror) + surface.glow;
}

}  // namespace

// Fills a square picture with linear light, and `owners` with what each pixel shows (see `trace`).
extern "C" void render(const Scene* scene, const uint8_t* atlas, int side, Vec* picture, int* owners) {
    textures = atlas;
    auto sample = [&](float x, float y, int* owner) {
        float middle = (side - 1) / 2.f;
        Vec way = unit(scene->right * (x - middle) + scene->down * (y - middle) + scene->ahead * scene->focal);
        Vec light = trace(*scene, scene->eye, way, NOTHING, 0, owner);
        return Vec{std::min(light.x, 4.f), std::min(light.y, 4.f), std::min(light.z, 4.f)};
    };
    std::vector<float> tones(side * side);
    for (int at = 0; at < side * side; at++) {
        picture[at] = sample(at % side, at / side, owners + at);
        tones[at] = std::sqrt(std::abs(picture[at].y + picture[at].z));
    }
    // Only the edges on and around the bodies get more rays.
    for (int at = side; at < side * side - side; at++) {
        bool on_an_edge = false;
        for (int next : {at - 1, at + 1, at - side, at + side}) {
            bool steep = std::abs(tones[at] - tones[next]) > 0.12f * (tones[at] + tones[next]);
            on_an_edge |= owners[at] / 2 != owners[next] / 2 || (owners[at] && steep);
        }
        if (!on_an_edge) continue;
        for (Vec step : {Vec{0.37f, 0.1f, 0}, Vec{-0.27f, 0.27f, 0}, Vec{-0.1f, -0.37f, 0}})
            picture[at] = picture[at] + sample(at % side + step.x, at / side + step.y, nullptr);
        picture[at] = picture[at] * 0.25f;
    }
}
