FROM debian:12-slim AS build
WORKDIR /src
# The packages have a layer of their own, which a change of source keeps.
COPY tools/common.sh tools/packages.txt tools/
RUN bash -c 'source tools/common.sh && install_packages run release'
COPY . .
ARG LANESIM_COMMIT
RUN tools/release /release \
    && mkdir /unpacked \
    && tar --extract --file /release/*.tar.gz --directory /unpacked --strip-components=1

# The tarball needs only glibc. k8s/nightly also needs Bash, coreutils and findutils.
FROM debian:12-slim
COPY --from=build /unpacked /usr/local/
# A library that is missing fails the build, not the pod.
RUN lanesim --version
USER 65532:65532
EXPOSE 50051 9464
ENTRYPOINT ["lanesim"]
CMD ["serve", "--listen=0.0.0.0:50051", "--metrics-listen=0.0.0.0:9464"]
