#include "monado/remote.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <vergence/core/platform.hpp>

namespace vergence::test {

Remote::Remote() : RemoteState{} {
    // Anywhere else, the port is not ours.
    if (!platform::environment_variable("MONADO_SERVICE")) {
        throw std::runtime_error("run these tests under scripts/with-monado --driver remote");
    }
    const sockaddr_in address{AF_INET, htons(4242), {htonl(INADDR_LOOPBACK)}};
    for (int tries = 0; tries < 500; ++tries) {
        socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
            break;
        close(socket_);
        socket_ = -1;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    std::array<RemoteState, 2> resting_and_latest{};
    if (recv(socket_, resting_and_latest.data(), sizeof resting_and_latest, MSG_WAITALL) !=
        sizeof resting_and_latest) {
        throw std::runtime_error("Monado's remote driver does not answer");
    }
    static_cast<RemoteState&>(*this) = resting_and_latest[0];
    left.active = right.active = true;
    left.has_fingers = right.has_fingers = false;
    send();
}

Remote::~Remote() {
    close(socket_);
}

void Remote::send() const {
    const RemoteState& state = *this;
    if (::send(socket_, &state, sizeof state, MSG_NOSIGNAL) != sizeof state) {
        throw std::runtime_error("Monado's remote driver has gone");
    }
}

void tell_service(const std::string& what) {
    // Not through `run`, whose files would go away under the service.
    if (std::system(("\"$MONADO_SERVICE\" " + what).c_str()) != 0) {
        throw std::runtime_error("cannot " + what + " Monado's service");
    }
}

}  // namespace vergence::test
