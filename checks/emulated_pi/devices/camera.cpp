// A libcamera pipeline that answers as a Camera Module 3 does, and shows the pixels in TRAY.
// libcamera's own virtual camera has no raw stream, which picamera2 asks every Pi camera for.

#include <sys/stat.h>

#include <cstring>
#include <deque>
#include <fstream>

#include <libcamera/base/timer.h>
#include <libcamera/control_ids.h>
#include <libcamera/formats.h>
#include <libcamera/property_ids.h>

#include "libcamera/internal/camera.h"
#include "libcamera/internal/framebuffer.h"
#include "libcamera/internal/mapped_framebuffer.h"
#include "libcamera/internal/pipeline_handler.h"
#include "libcamera/internal/request.h"

using namespace libcamera;

namespace {

const char *const TRAY = "/mnt/host/tray.bgr";
const Size SENSOR(4608, 2592);
const Rectangle WHOLE(SENSOR);
// Frames are dear under emulation, so a picture that has not changed for a while is sent less often.
const int LIVELY_FOR = 20, THEN_ONE_IN = 7; // frames
const int FOCUSES_IN = 3;

struct Configuration : CameraConfiguration {
    Status validate() override {
        for (StreamConfiguration &stream : config_) {
            bool raw = stream.pixelFormat == formats::SBGGR10_CSI2P;
            if (!raw && stream.pixelFormat != formats::RGB888)
                return Invalid;
            if (raw && sensorConfig)
                stream.size = sensorConfig->outputSize;
            stream.stride = raw ? stream.size.width * 5 / 4 : stream.size.width * 3;
            stream.frameSize = stream.stride * stream.size.height;
        }
        return Valid;
    }
};

class TrayPipeline : public PipelineHandler {
public:
    TrayPipeline(CameraManager *manager) : PipelineHandler(manager) {
        timer_.timeout.connect(this, &TrayPipeline::tick);
    }

    bool match(DeviceEnumerator *) override {
        if (!made_.expired())
            return false;
        auto data = std::make_unique<Camera::Private>(this);
        data->properties_.set(properties::Model, "imx708");
        data->properties_.set(properties::Location, properties::LocationExternal);
        data->properties_.set(properties::ScalerCropMaximum, WHOLE);
        data->properties_.set(properties::draft::ColorFilterArrangement,
                              properties::draft::ColorFilterArrangementRGGB);
        using namespace controls;
        data->controlInfo_ = ControlInfoMap(
            {{&FrameDurationLimits, ControlInfo(int64_t(17849), int64_t(220535845))},
             {&ExposureTime, ControlInfo(26, 220417486, 20000)},
             {&ExposureTimeMode, ControlInfo(0, 1, 0)},
             {&AnalogueGain, ControlInfo(1.12f, 16.0f, 1.0f)},
             {&AnalogueGainMode, ControlInfo(0, 1, 0)},
             {&ExposureValue, ControlInfo(-8.0f, 8.0f, 0.0f)},
             {&AeFlickerMode, ControlInfo(0, 1, 0)},
             {&AeFlickerPeriod, ControlInfo(100, 1000000)},
             {&AwbEnable, ControlInfo(false, true)},
             {&ColourGains, ControlInfo(0.0f, 32.0f)},
             {&AfMode, ControlInfo(0, 2, 0)},
             {&AfSpeed, ControlInfo(0, 1, 0)},
             {&AfMetering, ControlInfo(0, 1, 0)},
             {&AfTrigger, ControlInfo(0, 1, 0)},
             {&AfWindows, ControlInfo(Rectangle(), WHOLE)},
             {&LensPosition, ControlInfo(0.0f, 15.0f, 1.0f)},
             {&draft::NoiseReductionMode, ControlInfo(0, 4, 0)}},
            controls::controls);
        auto camera = Camera::create(std::move(data), "/base/imx708@1a", {&main_, &raw_});
        made_ = camera;
        registerCamera(camera);
        return true;
    }

    std::unique_ptr<CameraConfiguration>
    generateConfiguration(Camera *, std::span<const StreamRole> roles) override {
        auto configuration = std::make_unique<Configuration>();
        for (StreamRole role : roles) {
            PixelFormat format = role == StreamRole::Raw ? formats::SBGGR10_CSI2P : formats::RGB888;
            std::vector<SizeRange> modes{Size(1536, 864), SENSOR / 2, SENSOR};
            StreamConfiguration stream(StreamFormats({{format, modes}}));
            stream.pixelFormat = format;
            stream.size = SENSOR;
            stream.bufferCount = 2;
            configuration->addConfiguration(stream);
        }
        return configuration;
    }

    int configure(Camera *, CameraConfiguration *configuration) override {
        for (StreamConfiguration &stream : *configuration)
            stream.setStream(stream.pixelFormat == formats::RGB888 ? &main_ : &raw_);
        return 0;
    }

    int exportFrameBuffers(Camera *, Stream *, std::vector<std::unique_ptr<FrameBuffer>> *) override {
        return -ENOTSUP; // picamera2 brings its own, from the DMA heap.
    }

    int start(Camera *, const ControlList *controls) override {
        if (controls)
            apply(*controls);
        unchanged_ = 0;
        timer_.start(period_);
        return 0;
    }

protected:
    int queueRequestDevice(Camera *, Request *request) override {
        waiting_.push_back(request);
        return 0;
    }

    void stopDevice(Camera *) override {
        timer_.stop();
        filled_.clear();
        for (; !waiting_.empty(); waiting_.pop_front())
            cancelRequest(waiting_.front());
    }

private:
    void apply(const ControlList &asked) {
        if (auto limits = asked.get(controls::FrameDurationLimits))
            period_ = std::chrono::milliseconds((*limits)[0] / 1000);
        exposure_ = asked.get(controls::ExposureTime).value_or(exposure_);
        gain_ = asked.get(controls::AnalogueGain).value_or(gain_);
        if (asked.get(controls::AfTrigger))
            scanning_ = FOCUSES_IN;
    }

    void tick() {
        timer_.start(period_);
        struct stat tray;
        if (stat(TRAY, &tray)) // With no picture, the cable has come loose.
            return;
        int64_t version = tray.st_mtim.tv_sec * 1000000000 + tray.st_mtim.tv_nsec;
        unchanged_ = version == version_ ? unchanged_ + 1 : 0;
        version_ = version;
        if (waiting_.empty() || (unchanged_ > LIVELY_FOR && unchanged_ % THEN_ONE_IN))
            return;
        Request *request = waiting_.front();
        waiting_.pop_front();
        apply(request->controls());
        ControlList &metadata = request->_d()->metadata();
        metadata.set(controls::SensorTimestamp, utils::clock::now().time_since_epoch().count());
        metadata.set(controls::ExposureTime, exposure_);
        metadata.set(controls::AnalogueGain, gain_);
        metadata.set(controls::ColourGains, {2.0f, 1.8f});
        metadata.set(controls::LensPosition, 3.3f);
        metadata.set(controls::AfState, scanning_ ? controls::AfStateScanning : controls::AfStateFocused);
        scanning_ -= scanning_ > 0;
        for (auto [stream, buffer] : request->buffers()) {
            if (stream == &main_ && std::exchange(filled_[buffer], version) != version)
                fill(buffer);
            buffer->_d()->metadata().status = FrameMetadata::FrameSuccess;
            buffer->_d()->metadata().planes()[0].bytesused = buffer->planes()[0].length;
            completeBuffer(request, buffer);
        }
        completeRequest(request);
    }

    static void fill(FrameBuffer *buffer) {
        MappedFrameBuffer mapped(buffer, MappedFrameBuffer::MapFlag::Write);
        auto plane = mapped.planes()[0];
        std::vector<char> pixels(plane.size()); // The host's folder cannot be read into DMA memory.
        std::ifstream(TRAY, std::ios::binary).read(pixels.data(), pixels.size());
        std::memcpy(plane.data(), pixels.data(), pixels.size());
    }

    static inline std::weak_ptr<Camera> made_;
    Stream main_, raw_;
    Timer timer_;
    std::deque<Request *> waiting_;
    std::map<FrameBuffer *, int64_t> filled_; // the version of the picture that each holds
    std::chrono::milliseconds period_{33};
    int64_t version_ = 0;
    int unchanged_ = 0, scanning_ = 0, exposure_ = 20000;
    float gain_ = 2;
};

REGISTER_PIPELINE_HANDLER(TrayPipeline, "tray")

} // namespace
